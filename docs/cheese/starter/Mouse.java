public class Mouse {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);

        // Search until maze.foundCheese() is true.
    }
}
