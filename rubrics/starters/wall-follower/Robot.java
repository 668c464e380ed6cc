public class Robot {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);

        // Keep one hand on the wall until isDone() is true. Look before each moveForward().
    }
}
