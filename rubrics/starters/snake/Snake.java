public class Snake {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);

        // Snake along the rows until isDone() is true. Each move says whether it got through.
    }
}
