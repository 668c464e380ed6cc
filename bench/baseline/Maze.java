import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

/** The least that a course script needs: no window, no sandbox and no record. */
public class Maze {
    private final String[] rows;
    private int row;
    private int column;

    public Maze(String fileName) {
        try (Scanner in = new Scanner(new File(fileName))) {
            rows = new String[in.nextInt()];
            for (int index = 0; index < rows.length; index++) {
                rows[index] = in.next();
                if (rows[index].indexOf('C') < 0) continue;
                row = index;
                column = rows[index].indexOf('C');
            }
        } catch (FileNotFoundException missing) {
            throw new IllegalArgumentException(missing);
        }
    }

    public int getSize() { return rows.length; }
    public int getWidth() { return rows.length; }
    public int getHeight() { return rows.length; }
    public int getRow() { return row; }
    public int getColumn() { return column; }
    public boolean isDone() { return rows[row].charAt(column) == 'H'; }
    public void moveLeft() { move(row, column - 1); }
    public void moveRight() { move(row, column + 1); }
    public void moveUp() { move(row - 1, column); }
    public void moveDown() { move(row + 1, column); }

    private void move(int toRow, int toColumn) {
        if (Math.min(toRow, toColumn) < 0 || Math.max(toRow, toColumn) >= rows.length) System.exit(1);
        if (rows[toRow].charAt(toColumn) == 'Y') System.exit(1);
        row = toRow;
        column = toColumn;
        System.out.println("Moved to row " + row + ", column " + column);
    }
}
