public class Mouse {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        search(maze, new boolean[maze.rows()][maze.columns()]);
    }

    static boolean search(Maze maze, boolean[][] seen) {
        if (maze.foundCheese()) return true;
        int[] here = maze.position();
        if (seen[here[0]][here[1]]) return false;
        seen[here[0]][here[1]] = true;
        for (int side = 0; side < 4; side++) {
            if (!maze.move("NESW".charAt(side))) continue;
            if (search(maze, seen)) return true;
        }
        return false;
    }
}
