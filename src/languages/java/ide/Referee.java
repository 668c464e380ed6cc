import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Follows one run, and finds the first thing that would cost it marks. */
final class Referee {
    /** What becomes of the program differs between Check and a run by itself. */
    public interface Host {
        boolean accepts(String mazeName);

        void tell(String step);

        void mistake(String text);

        /** Ends the program, with the reason if it is at fault. It never returns. */
        void stop(String reason, Throwable where);
    }

    public static volatile Referee current;

    final Board board;
    private final Map<String, String> test;
    private final Host host;
    private final String route;
    /** For each position on a way that earns full marks: the moves that are left, and the position after each move. */
    private final int[] ways;
    private final Set<String> movesMade = new HashSet<>();
    private int position;
    private int tries;
    private int moves;
    private int arrival;
    private int calls;
    private int callsAtNewMove;
    private boolean hasOpened;
    private boolean owesQuestion;
    private Throwable lastMove;
    private String mistake;

    public Referee(Map<String, String> test, Host host) {
        this.test = test;
        this.host = host;
        board = new Board(test);
        route = test.getOrDefault("route", "");
        ways = Assignment.numbers(test, "ways");
        current = this;
    }

    /** It grows as long as the program gets somewhere. */
    public int progress() { return movesMade.size(); }

    public boolean hasArrived() { return arrival > 0; }

    void open(String name) {
        hasOpened = true;
        ask();
        if (name == null || host.accepts(name)) return;
        stop("Your program asked for the maze \"" + name + "\", but it was given \"" + test.get("maze") + "\".\n"
            + "Write new Maze(args[0]): each test passes its maze's name there.");
    }

    Board ask() {
        if (++calls - callsAtNewMove > limit("calls")) {
            stop("Your program did not end, and was stopped after " + limit("calls") + " calls to the maze.");
        }
        return board;
    }

    boolean isDone() {
        owesQuestion = false;
        return ask().isDone();
    }

    boolean isLocked(int row, int column, String door) {
        if (Board.door(door) < 0) {
            stop("isLocked() takes the door \"N\", \"S\", \"E\" or \"W\", but it was given \"" + door + "\".");
        }
        if (ask().at(row, column) == Board.OUTSIDE) {
            stop("isLocked() was asked about " + Board.place(row, column) + ", which is outside the maze.");
        }
        return board.isLocked(row, column, Board.door(door));
    }

    void turn(boolean toLeft) {
        ask().heading = board.turned(toLeft);
        noteProgress("turn " + toLeft);
        host.tell("Turned to face " + Board.WAYS[board.heading]);
    }

    boolean move(int way) { return move(way, new Throwable()); }

    public boolean move(int way, Throwable where) {
        ask();
        if (tries >= limit("moves")) stop("Your program did not end, and was stopped after " + tries + " moves.");
        checkQuestion();
        lastMove = where;
        String from = board.place();
        String which = "Move " + ++tries + ", " + Board.WAYS[way] + " from " + from + ",";
        if (arrival > 0 && test.containsKey("stopsAtGoal")) {
            fail(which + " came after " + word("aim") + ". Make no more moves once you are there.");
        }
        noteProgress("move " + way);
        String halt = Assignment.WORLD.get("halts at " + board.ahead(way));
        if (halt != null) {
            String message = String.format(halt, Board.WAYS[way], from,
                Board.place(board.row + Board.DOWN[way], board.column + Board.ACROSS[way]));
            host.tell("Error: " + message);
            host.stop("Move " + tries + ": " + message + routeGoes(), where);
        }
        boolean hasMoved = board.move(way);
        host.tell((hasMoved ? "Moved to " : "Blocked at ") + board.place());
        if (hasMoved && moves < route.length() && route.charAt(moves) != "LRUD".charAt(way)) {
            fail(which + " left the route." + routeGoes());
        }
        if (hasMoved) moves++;
        owesQuestion = hasMoved || test.containsKey("asksWhenBlocked");
        checkLength(hasMoved ? way : -1, which);
        if (arrival == 0 && board.isDone()) arrival = tries;
        if (arrival == 0 && tries >= limit("turnLimit")) {
            fail("After " + tries + " moves, the most that are allowed, you were at " + board.place() + ", before " + word("aim")
                + ".");
        }
        if (arrival > 0 && Assignment.WORLD.containsKey("exitsAtGoal")) {
            owesQuestion = false;
            host.stop(null, null);
        }
        return hasMoved;
    }

    /** The way is -1 for a try that was blocked. */
    private void checkLength(int way, String which) {
        boolean countsTries = test.containsKey("allowedTries");
        int allowed = limit(countsTries ? "allowedTries" : "allowedMoves");
        int used = countsTries ? tries : moves;
        if (mistake != null || (countsTries && arrival > 0)) return;
        String goal = "Full marks are for " + word("aim") + " within " + allowed + " moves.";
        if (ways.length > 0 && arrival == 0) {
            if (way >= 0) position = ways[5 * position + 1 + way];
            if (position == -2) fail(which + " left no way of " + word("aim") + ". Some moves cannot be undone.");
            else if (position == -1 || used + ways[5 * position] > allowed) fail(which + (way < 0 ? " was blocked, and" : "")
                + " is the first that was wasted.\n" + goal);
        }
        if (used > allowed) fail(which + " was one too many.\n" + goal);
    }

    private void checkQuestion() {
        if (owesQuestion && test.containsKey("asksAfterEachMove")) {
            fail(word("isDone") + "() was not called after move " + tries + ". It has to follow every single move.");
        }
    }

    /** Says what first cost marks, or gives null. The reason is why the program did not end by itself, if it did not. */
    public String verdict(String reason, Throwable where) {
        boolean isUnfinished = moves < route.length()
            || (test.containsKey("asksAfterEachMove")
                && (owesQuestion || tries == 0 || (moves == 0 && !test.containsKey("asksWhenBlocked"))))
            || (test.containsKey("arrives") && arrival == 0)
            || (test.containsKey("endsDone") && !board.isDone());
        if (reason != null && (isUnfinished || test.containsKey("endsByItself"))) fail(reason, where);
        checkQuestion();
        if (!isUnfinished) return mistake;
        if (tries > 0) {
            fail("Your program ended after move " + tries + ", at " + board.place() + ", without " + word("aim") + "."
                + routeGoes());
        }
        fail(hasOpened ? "Your program ended without making a move." + routeGoes()
            : "Your program ended without opening the maze. Start with new Maze(args[0]).");
        return mistake;
    }

    /** For a run in which no mistake was seen. */
    public static String labelOf(Map<String, String> test) { return test.containsKey("isJudged") ? "PASS" : "REVIEW"; }

    public static String noteOn(Map<String, String> test) {
        return test.containsKey("alsoChecked") ? "Only the grader checks this part: " + test.get("alsoChecked") + ".\n" : "";
    }

    private String routeGoes() {
        if (moves >= route.length()) return "";
        int[] legOfMove = Assignment.numbers(test, "legOfMove");
        String leg = legOfMove.length == 0 ? ""
            : ", in leg " + legOfMove[moves] + ": " + Assignment.list(test, "legs")[legOfMove[moves] - 1];
        return "\nFrom there the route goes " + Board.WAYS["LRUD".indexOf(route.charAt(moves))] + leg + ".";
    }

    private void noteProgress(String action) {
        if (movesMade.add(action + board.place()) && !test.containsKey("callsCountInAll")) callsAtNewMove = calls;
    }

    private int limit(String key) { return Assignment.number(test, key); }

    private static String word(String key) { return Assignment.WORLD.get(key); }

    private void stop(String reason) { host.stop(reason, new Throwable()); }

    private void fail(String text) { fail(text, lastMove); }

    public void fail(String text, Throwable where) {
        if (mistake != null) return;
        mistake = text + "\n" + linesOf(where) + (tries > 0 ? board.drawing() : "");
        host.mistake(mistake);
    }

    /** The student's own lines, in the form that an IDE turns into links. */
    public static String linesOf(Throwable where) {
        if (where == null) return "";
        return Arrays.stream(where.getStackTrace())
            .filter(frame -> !frame.getClassName().matches("(java|javax|jdk|sun|com\\.sun)\\..*"))
            .filter(frame -> frame.getFileName() != null
                && !Arrays.asList(Assignment.list(Assignment.WORLD, "ourFiles")).contains(frame.getFileName()))
            .map(frame -> "    at " + frame.getClassName() + "." + frame.getMethodName() + "(" + frame.getFileName() + ":"
                + frame.getLineNumber() + ")\n")
            .distinct()
            .limit(3)
            .collect(Collectors.joining());
    }

    public static String crash(Throwable error) {
        if (error instanceof StackOverflowError) {
            return "Your program's calls went too deep (a stack overflow).\nA method that calls itself needs a case in which it stops doing so.";
        }
        if (error instanceof OutOfMemoryError) {
            return "Your program ran out of memory.\nLook for a list, an array or a text that grows without end.";
        }
        // Eclipse runs a program that does not compile, as far as its first error.
        if (("" + error.getMessage()).startsWith("Unresolved compilation")) {
            return "Your program does not compile. " + error.getMessage().trim();
        }
        boolean isAboutReading = error instanceof java.io.IOException
            || Arrays.toString(error.getStackTrace()).contains("java.util.Scanner");
        return "Your program crashed: " + error.getClass().getSimpleName()
            + (error.getMessage() == null ? "" : ": " + error.getMessage())
            + (isAboutReading ? "\n" + word("reading") : "");
    }
}
