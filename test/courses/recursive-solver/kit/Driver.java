public class Driver {
    public static void main(String[] args) throws Exception {
        java.io.PrintStream answer = System.out;
        System.setOut(System.err);
        Solvable maze = new Maze();
        maze.load(args[0]);
        answer.println(maze.solve());
    }
}
