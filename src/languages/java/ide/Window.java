import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.RenderingHints;
import javax.swing.JFrame;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;

/** Shows the moves as they are made. */
final class Window {
    private final Board board;
    private final int cell;
    private final JTextArea words = new JTextArea(5, 0);
    private final JPanel panel = new JPanel() {
        @Override
        protected void paintComponent(Graphics graphics) {
            super.paintComponent(graphics);
            draw((Graphics2D) graphics);
        }
    };
    private int shown;

    /** Gives null where there is no screen. */
    static Window open(String title, Board board) {
        try {
            return GraphicsEnvironment.isHeadless() ? null : new Window(title, board);
        } catch (java.awt.AWTError | LinkageError noDisplay) {
            System.err.println("No window could be opened, so the moves are only printed.");
            return null;
        }
    }

    private Window(String title, Board board) {
        this.board = board;
        cell = Math.max(1, Math.min(64, 560 / Math.max(board.width(), board.height())));
        panel.setPreferredSize(new Dimension(Math.max(440, cell * board.width()), cell * board.height()));
        words.setEditable(false);
        words.setLineWrap(true);
        words.setWrapStyleWord(true);
        JFrame frame = new JFrame(title);
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.add(panel);
        frame.add(new JScrollPane(words), BorderLayout.SOUTH);
        frame.pack();
        frame.setVisible(true);
        pause(800);
    }

    /** A long run gets quicker as it goes on. */
    void showMove() {
        panel.repaint();
        pause(Math.min(200, 10_000 / ++shown));
    }

    void say(String text) { SwingUtilities.invokeLater(() -> words.setText(text.split("\n\n")[0])); }

    static void pause(int milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void draw(Graphics2D pen) {
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setFont(pen.getFont().deriveFont(Font.BOLD, cell * 0.5f));
        pen.translate((panel.getWidth() - cell * board.width()) / 2, 0);
        for (int y = 0; y < board.height(); y++) for (int x = 0; x < board.width(); x++) drawCell(pen, y, x);
    }

    private void drawCell(Graphics2D pen, int y, int x) {
        char kind = y == board.row && x == board.column ? '@' : board.at(y, x);
        if (kind == ' ') return;
        pen.setColor(kind == '#' ? Color.DARK_GRAY : board.visited[y][x] ? new Color(0xcfe3f7) : Color.WHITE);
        pen.fillRect(x * cell, y * cell, cell - 1, cell - 1);
        pen.setColor(Color.DARK_GRAY);
        int bar = Math.max(1, cell / 14);
        for (int way = 0; way < 4; way++) {
            if (!board.isLocked(y, x, way)) continue;
            pen.fillRect(x * cell + (way == 1 ? cell - bar : 0), y * cell + (way == 3 ? cell - bar : 0), way < 2 ? bar : cell,
                way < 2 ? cell : bar);
        }
        if (kind == '.' || kind == '#') return;
        pen.setColor(new Color(kind == '@' ? 0x1f5fbf : kind == 'X' ? 0x8a2d6b : kind == 'O' ? 0xc62336 : kind == '+' ? 0x8a8a8a
            : 0x1a7f4b));
        pen.fillOval(x * cell + cell / 10, y * cell + cell / 10, cell * 4 / 5, cell * 4 / 5);
        char symbol = kind == '@' && board.heading >= 0 ? "<>^v".charAt(board.heading) : Board.symbol(kind);
        pen.setColor(Color.WHITE);
        pen.drawString("" + symbol, x * cell + (cell - pen.getFontMetrics().charWidth(symbol)) / 2, y * cell + cell * 2 / 3);
    }
}
