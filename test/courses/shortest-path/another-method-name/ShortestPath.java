import java.util.*;

public class ShortestPath {
    private final int[][] grid;

    public ShortestPath(int[][] grid) {
        this.grid = grid;
    }

    public List<Cell> findPath() {
        Map<Cell, Cell> parent = new HashMap<>();
        Queue<Cell> queue = new LinkedList<>();
        queue.add(new Cell(0, 0));
        parent.put(new Cell(0, 0), null);
        while (!queue.isEmpty()) {
            Cell here = queue.remove();
            if (here.row() == grid.length - 1 && here.col() == grid[0].length - 1) {
                LinkedList<Cell> path = new LinkedList<>();
                for (Cell cell = here; cell != null; cell = parent.get(cell)) path.addFirst(cell);
                return path;
            }
            for (int[] step : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                Cell next = new Cell(here.row() + step[0], here.col() + step[1]);
                if (next.row() < 0 || next.row() >= grid.length || next.col() < 0 || next.col() >= grid[0].length) continue;
                if (grid[next.row()][next.col()] == 0 && !parent.containsKey(next)) {
                    parent.put(next, here);
                    queue.add(next);
                }
            }
        }
        return new ArrayList<>();
    }
}
