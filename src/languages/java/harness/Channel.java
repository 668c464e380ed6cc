package mazegrade.harness;

import java.util.HashMap;
import java.util.Map;

/** The guest's side of the conversation with the referee; see protocol.ts. The generated Maze class calls this. */
public final class Channel {
  private static final int MAX_PENDING_CHARACTERS = 16_384;
  private static final int MAX_TEXT_CHARACTERS = 1_000;
  private static final Batch PENDING = new Batch(4 * MAX_PENDING_CHARACTERS);
  private static final byte[][] NO_REPLY = {};
  private static final Map<Integer, Table> TABLES = new HashMap<>();

  private record Table(int width, String answers) {}

  private static byte[][] reply = NO_REPLY;

  private Channel() {}

  public static void open(String name) {
    ask("\"open\"", name == null ? "null" : name);
  }

  public static void open() {
    open(Runner.mazeName);
  }

  /** A move or a turn. */
  public static String act(int method, Object... arguments) {
    if (Guard.mayHaveCaller()) queue("\"stack\"", CallStack.sites());
    return ask(method, arguments);
  }

  /** A query with arguments: only the referee knows the answer. */
  public static String call(int method, Object... arguments) {
    return ask(method, arguments);
  }

  /** A plain query: the answer came with the last reply, and the referee hears of it with the next batch. */
  public static String known(int method, int slot) {
    tell(method);
    return Wire.text(reply[slot]);
  }

  /** A search asks about each cell several times, and a round trip for each would take most of its time. */
  public static boolean cell(int method, int row, int column) {
    Table table = TABLES.get(method);
    if (table == null) {
      String[] parts = ask("\"table\"", method).split(" ");
      TABLES.put(method, table = new Table(Integer.parseInt(parts[0]), parts[1]));
    }
    boolean isInside = row >= 0 && row < table.answers.length() / table.width && column >= 0 && column < table.width;
    if (!isInside) return Boolean.parseBoolean(call(method, row, column));
    tell(method, row, column);
    return table.answers.charAt(row * table.width + column) == '1';
  }

  public static String literal(String answer) {
    return answer.intern();
  }

  static void reset() {
    TABLES.clear();
    PENDING.clear();
    reply = NO_REPLY;
  }

  static void tell(Object kind, Object... fields) {
    queue(kind, fields);
    if (PENDING.length() > MAX_PENDING_CHARACTERS) flush();
  }

  static String ask(Object kind, Object... fields) {
    for (int index = 0; index < fields.length; index++) {
      if (fields[index] instanceof String text && text.length() > MAX_TEXT_CHARACTERS) {
        fields[index] = text.substring(0, MAX_TEXT_CHARACTERS);
      }
    }
    queue(kind, fields);
    flush();
    return Wire.text(reply[0]);
  }

  /** Tells the referee how the run ended, before any `finally` of the student's can act. Never returns. */
  static Error finish(String kind, Object... fields) {
    ask("\"" + kind + "\"", fields);
    throw Guard.stop();
  }

  private static void queue(Object kind, Object[] fields) {
    if (Guard.isOver) throw Guard.stop();
    PENDING.add(kind, Guard.site, fields);
  }

  private static void flush() {
    PENDING.send();
    reply = Wire.readFrame();
    if (reply.length == 0) throw Guard.stop();
    // The last item is empty unless the walker has made a move that it had not made before.
    if (reply[reply.length - 1].length > 0) Guard.refuel();
  }
}
