public class API {
    private static final Maze maze = new Maze();

    public static void moveForward() { maze.moveForward(); maze.moveForward(); }
    public static void turnLeft() { maze.turnLeft(); }
    public static void turnRight() { maze.turnRight(); }
    public static boolean wallFront() { return !maze.frontIsClear(); }
    public static boolean wallLeft() { return !maze.leftIsClear(); }
    public static boolean atCentre() { return maze.isDone(); }
}
