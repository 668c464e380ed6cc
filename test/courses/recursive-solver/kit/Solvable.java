import java.io.FileNotFoundException;

public interface Solvable {
    void load(String fileName) throws FileNotFoundException;

    /** The way as the letters U, R, D and L, or null. */
    String solve();
}
