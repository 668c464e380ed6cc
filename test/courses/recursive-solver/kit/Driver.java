public class Driver {
    public static void main(String[] args) throws Exception {
        Solvable maze = new Maze();
        maze.load(args[0]);
        System.out.println(maze.solve());
    }
}
