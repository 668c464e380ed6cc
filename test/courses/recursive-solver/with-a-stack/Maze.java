import java.io.File;
import java.io.FileNotFoundException;
import java.util.*;

public class Maze implements Solvable {
    private char[][] grid;
    private int startRow;
    private int startCol;

    public void load(String fileName) throws FileNotFoundException {
        Scanner in = new Scanner(new File(fileName));
        int rows = in.nextInt();
        int cols = in.nextInt();
        in.nextLine();
        grid = new char[rows][cols];
        for (int r = 0; r < rows; r++) {
            String line = in.nextLine();
            for (int c = 0; c < cols; c++) {
                grid[r][c] = line.charAt(c);
                if (grid[r][c] == 'S') {
                    startRow = r;
                    startCol = c;
                }
            }
        }
        in.close();
    }

    public String solve() {
        return solve(startRow, startCol);
    }

    private String solve(int r, int c) {
        Stack<Object[]> todo = new Stack<>();
        todo.push(new Object[] {r, c, ""});
        while (!todo.isEmpty()) {
            Object[] top = todo.pop();
            r = (Integer) top[0];
            c = (Integer) top[1];
            if (r < 0 || c < 0 || r >= grid.length || c >= grid[r].length) continue;
            if (grid[r][c] == 'G') return (String) top[2];
            if (grid[r][c] == '#' || grid[r][c] == 'x') continue;
            grid[r][c] = 'x';
            todo.push(new Object[] {r - 1, c, top[2] + "U"});
            todo.push(new Object[] {r, c + 1, top[2] + "R"});
            todo.push(new Object[] {r + 1, c, top[2] + "D"});
            todo.push(new Object[] {r, c - 1, top[2] + "L"});
        }
        return null;
    }
}
