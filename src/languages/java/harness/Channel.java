package mazegrade.harness;

/** The guest's side of the conversation with the referee; see protocol.ts. The generated Maze class calls this. */
public final class Channel {
  private static final int MAX_PENDING_CHARACTERS = 16_384;
  private static final int MAX_TEXT_CHARACTERS = 1_000;
  private static final StringBuilder PENDING = new StringBuilder(4 * MAX_PENDING_CHARACTERS);
  private static final byte[][] NO_REPLY = {};

  /** Where the last whole message ends. Running out of memory can leave half of one behind it. */
  private static int whole;
  private static byte[][] reply = NO_REPLY;

  private Channel() {}

  public static void open(String name) {
    ask("\"open\"", name == null ? "null" : name);
  }

  /** A move, or a query with arguments: only the referee knows the answer. */
  public static String call(int method, Object... arguments) {
    return ask(method, arguments);
  }

  /** A plain query: the answer came with the last reply, and the referee hears of it with the next batch. */
  public static String known(int method, int slot) {
    tell(method);
    return Wire.text(reply[slot]);
  }

  static void reset() {
    PENDING.setLength(0);
    whole = 0;
    reply = NO_REPLY;
  }

  static void tell(Object kind, Object... fields) {
    queue(kind, fields);
    if (whole > MAX_PENDING_CHARACTERS) flush();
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
    PENDING.setLength(whole);
    PENDING.append(whole == 0 ? "[[" : ",[").append(kind).append(',').append(Guard.site);
    for (Object field : fields) {
      PENDING.append(',');
      if (field instanceof String text) Wire.quote(PENDING, text);
      else PENDING.append(field);
    }
    whole = PENDING.append(']').length();
  }

  private static void flush() {
    Wire.writeLine(PENDING.append(']'));
    whole = 0;
    reply = Wire.readFrame();
    if (reply.length == 0) throw Guard.stop();
    // The last item is empty unless the walker has made a move that it had not made before.
    if (reply[reply.length - 1].length > 0) Guard.refuel();
  }
}
