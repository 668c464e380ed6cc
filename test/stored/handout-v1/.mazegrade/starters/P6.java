public class P6 {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);

        // Go up to the top row, unless you start on an edge. Then go clockwise round the edge to Haku.
    }
}
