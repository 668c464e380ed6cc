public class P6 {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        for (boolean right = true; true; right = !right, maze.moveDown()) {
            while (maze.getColumn() != (right ? maze.getWidth() - 1 : 0)) {
                if (along(maze, right)) continue;
                maze.moveDown();
                along(maze, right);
                along(maze, right);
                maze.moveUp();
            }
        }
    }

    static boolean along(Maze maze, boolean right) {
        return right ? maze.moveRight() : maze.moveLeft();
    }
}
