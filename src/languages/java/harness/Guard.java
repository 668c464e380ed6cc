package mazegrade.harness;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The calls that instrument.ts puts into the student's classes: fuel, depth, lines and refusals. */
public final class Guard {
  /** A call into the JDK does more work than a turn of a loop. Work.java counts what is large. */
  private static final int LIBRARY_CALL_FUEL = 10;
  private static final int MAX_DEPTH = 20_000;
  /** As in protocol.ts. */
  private static final int MAX_COUNTED_OBJECTS = 1_000;
  private static final Map<String, Integer> MADE = new HashMap<>();
  private static final Over OVER = new Over();

  static int site;
  static boolean isOver;
  private static long fuel;
  private static long fullTank;
  private static long fuelInAll;
  /** How much will have been burnt in the whole run when `fuel` is gone. */
  private static long burntWhenEmpty;
  private static int depth;
  private static int objectsHashed;

  private Guard() {}

  /** Unwinds the program. It may be caught, but then the next guard throws it again. */
  static final class Over extends Error {
    private static final long serialVersionUID = 1;

    private Over() {
      super(null, null, false, false);
    }
  }

  static void reset(long steps, long stepsInAll) {
    fuel = fullTank = burntWhenEmpty = steps;
    fuelInAll = Math.max(steps, stepsInAll);
    site = 0;
    depth = 0;
    objectsHashed = 0;
    MADE.clear();
    isOver = false;
  }

  static long burnt() {
    return burntWhenEmpty - fuel;
  }

  /** The count of depth may be too high after an exception, but is never too low. */
  static boolean mayHaveCaller() {
    return depth > 1;
  }

  static void refuel() {
    long burnt = burnt();
    burntWhenEmpty = Math.min(burnt + fullTank, fuelInAll);
    fuel = burntWhenEmpty - burnt;
    Work.renew();
  }

  static Error stop() {
    isOver = true;
    fuel = -1;
    return OVER;
  }

  public static void step(int at) {
    site = at;
    if (--fuel < 0) outOfFuel();
  }

  public static void libraryCall(int at) {
    site = at;
    if ((fuel -= LIBRARY_CALL_FUEL) < 0) outOfFuel();
  }

  public static void enter(int at) {
    if (--fuel < 0 || ++depth > MAX_DEPTH) checkEntry(at);
  }

  /** Notes a line from which the program calls, or returns to, what may be the instructor's code. */
  public static void mark(int at) {
    site = at;
  }

  /** The instructor's code gives this in place of a line of its own, so that the student's last line stands. */
  public static int lastSite() {
    return site;
  }

  public static void leave() {
    depth--;
  }

  public static void deny(String what, int at) {
    site = at;
    throw Channel.finish("forbidden", what);
  }

  public static void made(String className) {
    int count = MADE.getOrDefault(className, 0);
    if (count == MAX_COUNTED_OBJECTS) return;
    MADE.put(className, count + 1);
    Channel.tell("\"made\"", className);
  }

  /** Stands in for the JVM's identity hash, which differs from run to run. */
  public static int hash(int known) {
    return known != 0 ? known : (++objectsHashed * 0x9e3779b1) >>> 1;
  }

  private static void outOfFuel() {
    boolean wasCutShort = fuelInAll > fullTank && burntWhenEmpty == fuelInAll;
    throw isOver ? OVER : Channel.finish("limit", wasCutShort ? "fuel-in-all" : Work.isMostOfTheTime() ? "library" : "fuel");
  }

  private static void checkEntry(int at) {
    if (fuel < 0) {
      site = at;
      outOfFuel();
    }
    // A method left by an exception never counted itself out, so count the frames that are really there.
    depth = 0;
    StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).forEach(new FrameCounter());
    if (depth > MAX_DEPTH) {
      site = at;
      throw Channel.finish("limit", "depth");
    }
  }

  private static final class FrameCounter implements Consumer<StackWalker.StackFrame> {
    @Override
    public void accept(StackWalker.StackFrame frame) {
      if (frame.getDeclaringClass().getClassLoader() instanceof StudentLoader) depth++;
    }
  }
}
