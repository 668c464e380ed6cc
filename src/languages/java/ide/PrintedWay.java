import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an answer that is printed just as the task says. The grader reads many more, so any other is left to it. */
final class PrintedWay {
    private static final String LABEL = "(?i)^[^:]*(path|way|route|solution)[^:]*: *";
    private static final String LIKE_A_STEP = "(?s).*([UDLR]{2}|[NSWE]{2}|(?i:(?<![a-z])([udlr]+|[nswe]+|up|down|left|right|north|south|east|west)(?![a-z]))).*";

    /** Each is 0 for left, 1 for right, 2 for up or 3 for down. */
    final List<Integer> moves = new ArrayList<>();
    boolean saysNoWay;
    boolean isClear = true;

    PrintedWay(String output, Map<String, String> test) {
        Pattern noWay = Pattern.compile(test.getOrDefault("noWayPattern", "(?!)"),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
        String form = test.get("answer");
        int answers = 0;
        for (String text : output.split("\\R")) {
            saysNoWay |= noWay.matcher(text).find();
            String line = noWay.matcher(text).replaceFirst("_").trim();
            String rest = line.replaceFirst(LABEL, "");
            String label = line.substring(0, line.length() - rest.length());
            if (label.matches(form.equals("cells") ? ".*\\d.*" : LIKE_A_STEP)) rest = line;
            if (form.equals("letters") && rest.matches("[UDLR][UDLR, ]*")) {
                for (char letter : rest.replaceAll("[, ]", "").toCharArray()) moves.add("LRUD".indexOf(letter));
                answers++;
            } else if (form.equals("cells") && rest.matches("[\\[(][\\d(), >\\[\\]-]*")) {
                isClear &= readCells(rest, test);
                answers++;
            } else if (form.equals("letters") ? line.matches(LIKE_A_STEP) : form.equals("cells") ? line.matches(".*\\d.*")
                : !line.matches("[_\\W]{0,3}")) {
                isClear = false;
            }
        }
        isClear &= answers + (saysNoWay ? 1 : 0) <= 1;
    }

    /** Says whether they lead from the start in single steps, and meet no cell twice. */
    private boolean readCells(String line, Map<String, String> test) {
        Matcher pair = Pattern.compile("\\((\\d{1,4}), ?(\\d{1,4})\\)").matcher(line);
        int[] last = Assignment.numbers(test, "start");
        int rowAt = test.containsKey("columnFirst") ? 2 : 1;
        Set<String> seen = new HashSet<>();
        while (pair.find()) {
            int[] cell = {Integer.parseInt(pair.group(rowAt)), Integer.parseInt(pair.group(3 - rowAt))};
            for (int axis = 0; axis < 2; axis++) cell[axis] -= Assignment.number(test, "countFrom");
            int distance = Math.abs(cell[0] - last[0]) + Math.abs(cell[1] - last[1]);
            if (distance != (seen.isEmpty() ? 0 : 1) || !seen.add(cell[0] + " " + cell[1])) return false;
            if (distance == 1) moves.add(cell[1] < last[1] ? 0 : cell[1] > last[1] ? 1 : cell[0] < last[0] ? 2 : 3);
            last = cell;
        }
        return !moves.isEmpty() && !pair.replaceAll("").matches(".*\\d.*") && "G".equals(cellAt(last, test));
    }

    /** A list may leave the goal out, which the grader knows how to read. */
    private static String cellAt(int[] cell, Map<String, String> test) {
        String[] rows = test.get("cells").split("\n");
        return cell[0] < 0 || cell[0] >= rows.length || cell[1] < 0 || cell[1] >= rows[0].length() ? ""
            : "" + rows[cell[0]].charAt(cell[1]);
    }
}
