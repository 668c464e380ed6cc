import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** A maze and its rules. A cell is . (open), # or a space (wall), X (hazard), G (goal), + (store), O (apple) or % (both). */
final class Board {
    static final String[] WAYS = {"left", "right", "up", "down"};
    static final int[] DOWN = {0, 0, -1, 1};
    static final int[] ACROSS = {-1, 1, 0, 0};
    static final String DOORS = "WENS";
    static final char OUTSIDE = '?';

    final char[][] cells;
    final boolean[][] visited;
    /** A digit for each tile, with a bit for each way that is locked. It is null where there are no doors. */
    final String locks;
    final int[] goal;
    volatile int row;
    volatile int column;
    volatile int heading = Arrays.asList(WAYS).indexOf(Assignment.WORLD.get("heading"));

    Board(Map<String, String> test) {
        cells = Arrays.stream(test.get("cells").split("\n")).map(String::toCharArray).toArray(char[][]::new);
        visited = new boolean[height()][width()];
        locks = test.get("locks");
        goal = Assignment.numbers(test, "goal");
        row = Assignment.numbers(test, "start")[0];
        column = Assignment.numbers(test, "start")[1];
    }

    int width() { return cells[0].length; }

    int height() { return cells.length; }

    char at(int y, int x) { return y < 0 || y >= height() || x < 0 || x >= width() ? OUTSIDE : cells[y][x]; }

    char ahead(int way) { return at(row + DOWN[way], column + ACROSS[way]); }

    boolean is(String kinds, int y, int x) { return kinds.indexOf(at(y, x)) >= 0; }

    boolean isWall(int y, int x) { return is("# X?", y, x); }

    boolean isClear(int way) { return !isWall(row + DOWN[way], column + ACROSS[way]); }

    boolean isLocked(int y, int x, int way) {
        return locks != null && (Character.digit(locks.charAt(y * width() + x), 16) >> way & 1) == 1;
    }

    int count(String kinds) {
        int count = 0;
        for (char[] line : cells) for (char cell : line) if (kinds.indexOf(cell) >= 0) count++;
        return count;
    }

    boolean isDone() { return goal.length > 0 ? at(row, column) == 'G' : count("O") == 0; }

    /** The way that is a quarter turn to the left or to the right of the heading. */
    int turned(boolean toLeft) { return (toLeft ? new int[] {3, 2, 0, 1} : new int[] {2, 3, 1, 0})[heading]; }

    static int door(String letter) { return letter.length() == 1 ? DOORS.indexOf(letter.toUpperCase(Locale.ROOT)) : -1; }

    /** Says whether the move succeeded. */
    boolean move(int way) {
        int y = row + DOWN[way];
        int x = column + ACROSS[way];
        if (isWall(y, x) || isLocked(row, column, way)) return false;
        if (is("O%", y, x)) {
            if (!is(".+", y + DOWN[way], x + ACROSS[way])) return false;
            cells[y + DOWN[way]][x + ACROSS[way]] = is("+", y + DOWN[way], x + ACROSS[way]) ? '%' : 'O';
            cells[y][x] = is("%", y, x) ? '+' : '.';
        }
        visited[row][column] = true;
        row = y;
        column = x;
        return true;
    }

    static String place(int y, int x) { return "row " + y + ", column " + x; }

    String place() { return place(row, column); }

    /** The symbol that this assignment's files have for a kind of cell, or for @, the walker. */
    static char symbol(char kind) {
        int index = Assignment.WORLD.get("kinds").indexOf(kind);
        return index < 0 ? kind : Assignment.WORLD.get("symbols").charAt(index);
    }

    /** The part of the maze around the walker. Doors need a larger picture, which the window has. */
    String drawing() {
        if (locks != null) return "";
        int top = Math.max(0, Math.min(height() - 14, row - 7));
        int left = Math.max(0, Math.min(width() - 14, column - 7));
        char here = unusedOf("!?&");
        char trail = unusedOf("~:,`");
        StringBuilder text = new StringBuilder();
        for (int y = top - 1; y < Math.min(height(), top + 14); y++) {
            text.append(y < top ? "\n   " : String.format("\n%3s", y));
            for (int x = left; x < Math.min(width(), left + 14); x++) {
                boolean isTrail = y >= top && visited[y][x] && cells[y][x] == '.';
                text.append(String.format("%3s",
                    y < top ? "" + x : y == row && x == column ? here : isTrail ? trail : symbol(cells[y][x])));
            }
        }
        return text + "\n\n  " + here + " is where you were then, and " + trail + " is where you had been.\n";
    }

    /** A mark must not look like one of the assignment's own symbols. */
    static char unusedOf(String marks) {
        for (char mark : marks.toCharArray()) if (Assignment.WORLD.get("symbols").indexOf(mark) < 0) return mark;
        return marks.charAt(0);
    }
}
