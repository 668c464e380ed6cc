public class P6 {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        int width = maze.getWidth();
        for (int row = 0; row < maze.getHeight(); row++) {
            if (row % 2 == 0) {
                while (maze.getCurrCol() < width - 1) {
                    if (!maze.moveRight()) {
                        maze.moveDown();
                        maze.moveRight();
                        maze.moveRight();
                        maze.moveUp();
                    }
                }
            } else {
                while (maze.getCurrCol() > 0) {
                    if (!maze.moveLeft()) {
                        maze.moveDown();
                        maze.moveLeft();
                        maze.moveUp();
                    }
                }
            }
            maze.moveDown();
        }
    }
}
