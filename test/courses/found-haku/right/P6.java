public class P6 {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        System.err.println("Maze name: " + args[0]);
        System.err.println("Maze width: " + maze.getWidth());
        System.err.println("Maze height: " + maze.getHeight());
        int last = maze.getSize() - 1;

        while (maze.getColumn() > 0) {
            maze.moveLeft();
            if (maze.foundHaku()) return;
        }
        while (maze.getRow() < last) {
            maze.moveDown();
            if (maze.foundHaku()) return;
        }
        while (maze.getColumn() < last) {
            maze.moveRight();
            if (maze.foundHaku()) return;
        }
        while (maze.getRow() > 0) {
            maze.moveUp();
            if (maze.foundHaku()) return;
        }
        while (maze.getColumn() > 0) {
            maze.moveLeft();
            if (maze.foundHaku()) return;
            maze.moveDown();
            if (maze.foundHaku()) return;
        }
    }
}
