import java.nio.file.*;
import java.util.Arrays;

public class Driver {
    public static void main(String[] args) throws Exception {
        int[][] grid = Files.lines(Path.of(args[0]))
            .map(line -> Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray())
            .toArray(int[][]::new);
        System.out.println(new ShortestPath(grid).find());
    }
}
