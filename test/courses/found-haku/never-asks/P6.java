public class P6 {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        System.err.println("Maze name: " + args[0]);
        System.err.println("Maze width: " + maze.getWidth());
        System.err.println("Maze height: " + maze.getHeight());
        int last = maze.getSize() - 1;

        while (maze.getColumn() > 0) {
            maze.moveLeft();
        }
        while (maze.getRow() < last) {
            maze.moveDown();
        }
        while (maze.getColumn() < last) {
            maze.moveRight();
        }
        while (maze.getRow() > 0) {
            maze.moveUp();
        }
        while (maze.getColumn() > 0) {
            maze.moveLeft();
            maze.moveDown();
        }
    }
}
