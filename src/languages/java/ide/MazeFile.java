import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** Finds the test that a maze's file belongs to, or reads a maze of the student's own. */
final class MazeFile {
    static Map<String, String> read(File file) throws IOException {
        String text = file.isFile() ? new String(Files.readAllBytes(file.toPath()), StandardCharsets.UTF_8) : null;
        if (text != null) text = text.replaceAll("[\\uFEFF\\uFFFD\\x00]", "").replaceAll("\\r\\n?", "\n");
        CRC32 checksum = new CRC32();
        if (text != null) checksum.update(text.replaceAll("\\s*\\n", "\n").trim().getBytes(StandardCharsets.UTF_8));
        for (Map<String, String> test : Assignment.TESTS) {
            if (text == null ? file.getName().equals(test.get("maze")) : test.get("checksum").equals("" + checksum.getValue())) {
                return test;
            }
        }
        if (text == null) {
            throw new IOException("there is no file " + file.getAbsolutePath() + ". Try the argument "
                + Assignment.TESTS.get(0).get("maze") + ".");
        }
        Map<String, String> maze = new HashMap<>(Assignment.ANY_MAZE);
        maze.put("maze", file.getName());
        parse(text, maze);
        return maze;
    }

    // ONLY cells
    private static void parse(String text, Map<String, String> maze) throws IOException {
        String symbols = Assignment.WORLD.get("symbols");
        String[] lines = text.replaceFirst(Assignment.WORLD.get("header"), "").split("\n");
        List<StringBuilder> rows = new ArrayList<>();
        for (String line : lines) {
            if (line.trim().isEmpty() || (line.startsWith(";") && symbols.indexOf(';') < 0)) continue;
            StringBuilder row = new StringBuilder();
            for (char symbol : line.toCharArray()) {
                int index = symbols.indexOf(symbol) >= 0 ? symbols.indexOf(symbol)
                    : symbols.indexOf(Character.toUpperCase(symbol));
                if (index >= 0) row.append(Assignment.WORLD.get("kinds").charAt(index));
                else if (" \t,".indexOf(symbol) < 0) throw flaw(maze,
                    "it has \"" + symbol + "\", which is none of the symbols " + symbols);
            }
            rows.add(row);
        }
        int width = rows.stream().mapToInt(StringBuilder::length).max().orElse(0);
        for (StringBuilder row : rows) {
            // An editor may have taken the spaces from the end of a line.
            if (row.length() < width && symbols.indexOf(' ') < 0) throw flaw(maze, "its rows differ in length");
            while (row.length() < width) row.append('.');
        }
        if (!place("start", '@', rows, maze)) throw flaw(maze, "it has no " + Board.symbol('@'));
        if (Assignment.WORLD.containsKey("hasGoal") && !place("goal", 'G', rows, maze)) {
            throw flaw(maze, "it has no " + Board.symbol('G'));
        }
        // ONLY apples
        wallOff(rows);
        // END
        maze.put("cells", String.join("\n", rows).replace('@', '.'));
    }

    // ONLY apples
    /** An open cell that the mouse cannot get to counts as a wall. */
    private static void wallOff(List<StringBuilder> rows) {
        int width = rows.get(0).length() + 1;
        String all = String.join("#", rows);
        List<Integer> inside = new ArrayList<>();
        inside.add(all.indexOf('@'));
        for (int index = 0; index < inside.size(); index++) {
            for (int step : new int[] {-1, 1, -width, width}) {
                int next = inside.get(index) + step;
                if (next >= 0 && next < all.length() && all.charAt(next) != '#' && !inside.contains(next)) inside.add(next);
            }
        }
        for (int at = 0; at < all.length(); at++) {
            if (all.charAt(at) == '.' && !inside.contains(at)) rows.get(at / width).setCharAt(at % width, ' ');
        }
    }

    // END
    /** It is where its symbol is, or else where the assignment always has it. */
    private static boolean place(String key, char kind, List<StringBuilder> rows, Map<String, String> maze) {
        for (int y = 0; y < rows.size(); y++) {
            if (rows.get(y).indexOf("" + kind) >= 0) maze.putIfAbsent(key, y + "\0" + rows.get(y).indexOf("" + kind));
        }
        int[] usual = Assignment.numbers(Assignment.WORLD, key);
        if (maze.containsKey(key) || usual.length == 0 || rows.isEmpty()) return maze.containsKey(key);
        StringBuilder row = rows.get(Math.floorMod(usual[0], rows.size()));
        row.setCharAt(Math.floorMod(usual[1], row.length()), kind);
        return place(key, kind, rows, maze);
    }

    // END
    // ONLY doors
    private static void parse(String text, Map<String, String> maze) throws IOException {
        String plain = text.toUpperCase(Locale.ROOT).replace(" ", "");
        Matcher end = Pattern.compile("(\\d{1,3})ROWS.*?\\((\\d{1,3}),(\\d{1,3})\\).*?\\((\\d{1,3}),(\\d{1,3})\\)").matcher(plain);
        if (!end.find()) throw flaw(maze, "it does not end with its size, Start and Goal");
        int size = Integer.parseInt(end.group(1));
        for (int group = 2; group <= 5; group++) {
            if (Integer.parseInt(end.group(group)) >= size) throw flaw(maze, "Start or Goal is outside");
        }
        maze.put("start", end.group(2) + "\0" + end.group(3));
        maze.put("goal", end.group(4) + "\0" + end.group(5));
        int[] goal = Assignment.numbers(maze, "goal");
        StringBuilder cells = new StringBuilder();
        StringBuilder locks = new StringBuilder();
        Matcher tile = Pattern.compile("TILE\\((\\d+,\\d+)\\).*\\(([LU]),([LU]),([LU]),([LU])\\)").matcher(plain);
        for (int y = 0; y < size; y++, cells.append('\n')) {
            for (int x = 0; x < size; x++) {
                if (!tile.find() || !tile.group(1).equals(y + "," + x)) {
                    throw flaw(maze, "the line for tile (" + y + ", " + x + ") is missing or out of order");
                }
                int bits = 0;
                for (int door = 0; door < 4; door++) {
                    if (tile.group(2 + door).equals("L")) bits |= 1 << Board.door("" + "NSEW".charAt(door));
                }
                locks.append(Integer.toHexString(bits));
                cells.append(y == goal[0] && x == goal[1] ? 'G' : '.');
            }
        }
        maze.put("cells", cells.toString());
        maze.put("locks", locks.toString());
    }

    // END
    private static IOException flaw(Map<String, String> maze, String cause) {
        return new IOException(maze.get("maze") + " is not a maze of this assignment: " + cause + ".");
    }
}
