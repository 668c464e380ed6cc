public class API {
    private static Maze maze;

    public static void main(String[] args) { maze = new Maze(args[0]); Main.main(new String[0]); }
    public static void moveForward() { maze.moveForward(); maze.moveForward(); }
    public static void turnLeft() { maze.turnLeft(); }
    public static void turnRight() { maze.turnRight(); }
    public static boolean wallFront() { return !maze.frontIsClear(); }
    public static boolean wallLeft() { return !maze.leftIsClear(); }
    public static boolean atCentre() { return maze.isDone(); }
}
