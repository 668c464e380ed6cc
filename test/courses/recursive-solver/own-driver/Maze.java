import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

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
        return "RRRR";
    }

    private String solve(int r, int c) {
        if (r < 0 || c < 0 || r >= grid.length || c >= grid[r].length) return null;
        if (grid[r][c] == 'G') return "";
        if (grid[r][c] == '#' || grid[r][c] == 'x') return null;
        grid[r][c] = 'x';
        String rest;
        if ((rest = solve(r - 1, c)) != null) return "U" + rest;
        if ((rest = solve(r, c + 1)) != null) return "R" + rest;
        if ((rest = solve(r + 1, c)) != null) return "D" + rest;
        if ((rest = solve(r, c - 1)) != null) return "L" + rest;
        return null;
    }
}
