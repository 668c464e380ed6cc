public class P6 {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        System.err.println("Maze name: " + args[0]);
        System.err.println("Maze width: " + maze.getWidth());
        System.err.println("Maze height: " + maze.getHeight());

        // Lead Chihiro along the route. Call maze.isDone() after every move, and stop once it is true.
    }
}
