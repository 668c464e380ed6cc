public class P6 {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        while (!maze.isDone()) {
            if (!maze.moveRight()) {
                maze.moveDown();
            }
        }
    }
}
