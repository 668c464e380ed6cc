public class Driver {
    public static void main(String[] args) { new MazeKarel().start(args[0]); }
}
