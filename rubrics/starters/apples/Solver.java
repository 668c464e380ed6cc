public class Solver {
    public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        System.err.println("Apples to store: " + maze.getAppleCount());

        // Read the board with isWall, isApple and isStore. Search your own copy of it for the fewest moves
        // that store every apple, and then make them with moveLeft, moveRight, moveUp and moveDown.
    }
}
