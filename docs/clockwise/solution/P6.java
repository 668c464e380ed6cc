public class P6 {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        int bottom = maze.getHeight() - 1;
        int right = maze.getWidth() - 1;

        while (maze.getRow() > 0 || maze.getColumn() > 0) {
            if (maze.getRow() == 0 && maze.getColumn() < right) maze.moveRight();
            else if (maze.getColumn() == right && maze.getRow() < bottom) maze.moveDown();
            else if (maze.getRow() == bottom && maze.getColumn() > 0) maze.moveLeft();
            else maze.moveUp();
        }
    }
}
