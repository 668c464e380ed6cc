import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the grader worked out about this assignment. A test that lacks a key does not ask for that. */
final class Assignment {
    // DATA

    private static Map<String, String> entries(String... pairs) {
        Map<String, String> entries = new HashMap<>();
        // A long text comes in several pieces, since a class file limits the length of each.
        for (int at = 0; at < pairs.length; at += 2) entries.merge(pairs[at], pairs[at + 1], String::concat);
        return entries;
    }

    public static int number(Map<String, String> entries, String key) {
        return entries.containsKey(key) ? Integer.parseInt(entries.get(key)) : Integer.MAX_VALUE;
    }

    public static String[] list(Map<String, String> entries, String key) {
        return entries.containsKey(key) ? entries.get(key).split("\0", -1) : new String[0];
    }

    public static int[] numbers(Map<String, String> entries, String key) {
        return Arrays.stream(list(entries, key)).mapToInt(Integer::parseInt).toArray();
    }
}
