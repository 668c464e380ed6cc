import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

public class PathFinder {
    public static void main(String[] args) throws FileNotFoundException {
        Scanner in = new Scanner(new File(args[0]));
        int height = in.nextInt();
        int width = in.nextInt();

        // Read the rows. Then print a shortest way from S to G, such as RRDDL, or else: No path
    }
}
