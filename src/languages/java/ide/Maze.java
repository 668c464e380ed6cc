import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.RenderingHints;
import java.io.File;
import java.io.FileNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import javax.swing.JFrame;
import javax.swing.JPanel;

/**
 * Lets your program run by itself, in an IDE or with the java command. You need not read or change this class.
 * The grader ignores it and uses its own, which also checks the route.
 */
public class Maze {
    private static final int PAUSE_MS = 200;

    // Static, because a second new Maze is the same maze.
    private static final List<String> rows = new ArrayList<String>();
    private static boolean[][] visited;
    private static volatile int row;
    private static volatile int column;
    private static int moves;
    private static boolean hasAsked = true;
    private static boolean hasWarned;
    private static JPanel board;

    /** Opens the maze in this file. Pass it args[0]. */
    public Maze(String fileName) {
        if (!rows.isEmpty()) return;
        read(fileName);
        Runtime.getRuntime().addShutdownHook(new Thread(Maze::warnUnlessAsked));
        if (!GraphicsEnvironment.isHeadless()) openWindow(fileName);
    }

    /** The width and height of a square maze. For any other maze, its width. */
    public int getSize() { return getWidth(); }

    public int getWidth() { return rows.get(0).length(); }

    public int getHeight() { return rows.size(); }

    /** The top row is 0. */
    public int getRow() { return row; }

    /** The leftmost column is 0. */
    public int getColumn() { return column; }

    public void moveLeft() { move("left", row, column - 1); }

    public void moveRight() { move("right", row, column + 1); }

    public void moveUp() { move("up", row - 1, column); }

    public void moveDown() { move("down", row + 1, column); }

    /** True while Chihiro stands on Haku. Call it after every move. */
    public boolean isDone() {
        hasAsked = true;
        return rows.get(row).charAt(column) == 'H';
    }

    private void move(String way, int toRow, int toColumn) {
        warnUnlessAsked();
        if (toRow < 0 || toRow >= getHeight() || toColumn < 0 || toColumn >= getWidth()) {
            fail("Chihiro moved " + way + " from row " + row + ", column " + column + " and left the maze.");
        }
        if (rows.get(toRow).charAt(toColumn) == 'Y') {
            fail("Chihiro moved " + way + " and met Yubaba at row " + toRow + ", column " + toColumn + ".");
        }
        visited[row][column] = true;
        row = toRow;
        column = toColumn;
        moves++;
        hasAsked = false;
        System.out.println("Moved to row " + row + ", column " + column);
        show(PAUSE_MS);
    }

    private static void warnUnlessAsked() {
        if (hasAsked || hasWarned) return;
        hasWarned = true;
        System.err.println("Warning: isDone() was not called after move " + moves + ". The grader fails a test for that.");
    }

    private static void fail(String message) {
        System.out.println("Error: " + message);
        show(10 * PAUSE_MS);
        System.exit(1);
    }

    private static void read(String fileName) {
        try (Scanner in = new Scanner(new File(fileName), "ISO-8859-1")) {
            while (in.hasNextLine()) {
                String cells = in.nextLine().toUpperCase(Locale.ROOT).replaceAll("[^-CHY]", "");
                if (cells.contains("C")) {
                    row = rows.size();
                    column = cells.indexOf('C');
                }
                if (!cells.isEmpty()) rows.add(cells);
            }
        } catch (FileNotFoundException missing) {
            fail("there is no file " + new File(fileName).getAbsolutePath() + ". Try the argument mazes/Maze1.txt.");
        }
        if (rows.isEmpty()) fail(fileName + " is not a maze.");
        for (String cells : rows) {
            if (cells.length() != rows.get(0).length()) fail("the rows of " + fileName + " differ in length.");
        }
        visited = new boolean[rows.size()][rows.get(0).length()];
    }

    private void openWindow(String title) {
        final int cell = Math.max(4, Math.min(64, 640 / Math.max(getWidth(), getHeight())));
        try {
            JPanel panel = new JPanel() {
                @Override
                protected void paintComponent(Graphics graphics) {
                    super.paintComponent(graphics);
                    draw((Graphics2D) graphics, cell);
                }
            };
            panel.setPreferredSize(new Dimension(cell * getWidth(), cell * getHeight()));
            JFrame window = new JFrame(title);
            window.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
            window.add(panel);
            window.pack();
            window.setVisible(true);
            board = panel;
            show(4 * PAUSE_MS);
        } catch (java.awt.AWTError | LinkageError noDisplay) {
            System.err.println("No window could be opened, so the moves are only printed.");
        }
    }

    private static void draw(Graphics2D pen, int cell) {
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setFont(pen.getFont().deriveFont(java.awt.Font.BOLD, cell * 0.5f));
        for (int y = 0; y < visited.length; y++) {
            for (int x = 0; x < visited[y].length; x++) {
                pen.setColor(visited[y][x] ? new Color(0xcfe3f7) : Color.WHITE);
                pen.fillRect(x * cell, y * cell, cell - 1, cell - 1);
                boolean isHere = y == row && x == column;
                char piece = isHere ? 'C' : rows.get(y).charAt(x);
                if (piece == '-' || (piece == 'C' && !isHere)) continue;
                pen.setColor(new Color(piece == 'C' ? 0x1f5fbf : piece == 'H' ? 0x1a7f4b : 0x8a2d6b));
                pen.fillOval(x * cell + cell / 10, y * cell + cell / 10, cell * 4 / 5, cell * 4 / 5);
                pen.setColor(Color.WHITE);
                int left = x * cell + (cell - pen.getFontMetrics().charWidth(piece)) / 2;
                pen.drawString(String.valueOf(piece), left, y * cell + cell * 2 / 3);
            }
        }
    }

    private static void show(int pauseMs) {
        if (board == null) return;
        board.repaint();
        try {
            Thread.sleep(pauseMs);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
