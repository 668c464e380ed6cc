/**
 * Lets your program run on your own computer. You need not read or change this file.
 * HANDOUT_MARK
 */
@SuppressWarnings("unused")
public class Maze {
    static {
        Ide.prepare();
    }

    /** Opens the maze in this file. Pass it args[0]. */
    public Maze(String fileName) {
        if (Referee.current == null) Ide.start(fileName);
        Referee.current.open(fileName);
    }

    // METHODS

    // CLASSES
}
