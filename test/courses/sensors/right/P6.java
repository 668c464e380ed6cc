public class P6 {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        boolean[][] seen = new boolean[maze.getHeight()][maze.getWidth()];
        search(maze, seen);
    }

    static boolean search(Maze maze, boolean[][] seen) {
        if (maze.isDone()) return true;
        int row = maze.getRow();
        int col = maze.getColumn();
        seen[row][col] = true;
        if (maze.checkRight() && !seen[row][col + 1]) {
            maze.moveRight();
            if (search(maze, seen)) return true;
            maze.moveLeft();
        }
        if (maze.checkDown() && !seen[row + 1][col]) {
            maze.moveDown();
            if (search(maze, seen)) return true;
            maze.moveUp();
        }
        if (maze.checkLeft() && !seen[row][col - 1]) {
            maze.moveLeft();
            if (search(maze, seen)) return true;
            maze.moveRight();
        }
        if (maze.checkUp() && !seen[row - 1][col]) {
            maze.moveUp();
            if (search(maze, seen)) return true;
            maze.moveDown();
        }
        return false;
    }
}
