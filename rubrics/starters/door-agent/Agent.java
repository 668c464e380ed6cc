public class Agent {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);

        // Walk from Start to Goal in as few turns as you can. Each move says whether it got through.
    }
}
