package mazegrade.harness;

import java.io.Console;
import java.io.IOError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stand-ins for JDK methods that would end the JVM, tell of this machine, or differ from run to run. */
public final class StandIns {
  private static final long REPORTED_BYTES = 128L << 20;

  private StandIns() {}

  public static void exit(int code) {
    throw Channel.finish("exited", code);
  }

  public static void exit(Runtime runtime, int code) {
    exit(code);
  }

  public static void halt(Runtime runtime, int code) {
    exit(code);
  }

  public static void gc() {}

  public static void gc(Runtime runtime) {}

  public static long maxMemory(Runtime runtime) {
    return REPORTED_BYTES;
  }

  public static long totalMemory(Runtime runtime) {
    return REPORTED_BYTES;
  }

  public static long freeMemory(Runtime runtime) {
    return REPORTED_BYTES / 2;
  }

  /** As in an IDE, or with input from a pipe. */
  public static Console console() {
    return null;
  }

  /** The real IO.readln keeps its reader for as long as the JVM lives, and so would go on with the first run's input. */
  public static String readln() {
    try {
      String line = Streams.lineReader().readLine();
      Work.written(line);
      return line;
    } catch (IOException failure) {
      throw new IOError(failure);
    }
  }

  public static String readln(String prompt) {
    System.out.print(prompt);
    System.out.flush();
    return readln();
  }

  public static int availableProcessors(Runtime runtime) {
    return 1;
  }

  public static long getId(Thread thread) {
    return 1;
  }

  public static long threadId(Thread thread) {
    return 1;
  }

  /** As in a real one, the first frame is that of this method, and the caller's is the second. */
  public static StackTraceElement[] getStackTrace(Thread thread) {
    List<StackTraceElement> frames = ownFrames(new Throwable());
    frames.add(0, new StackTraceElement("java.lang.Thread", "getStackTrace", "Thread.java", 1));
    return frames.toArray(new StackTraceElement[0]);
  }

  public static void dumpStack() {
    printStackTrace(new Exception("Stack trace"));
  }

  public static void printStackTrace(Throwable thrown) {
    System.err.println(thrown);
    for (StackTraceElement frame : ownFrames(thrown)) System.err.println("\tat " + frame);
  }

  /** The student's own, since the others differ between JDKs and tell of the harness. */
  static List<StackTraceElement> ownFrames(Throwable thrown) {
    List<StackTraceElement> frames = new ArrayList<>();
    StackTraceElement[] all = thrown.getStackTrace();
    Work.charge(all.length * Work.UNITS_PER_FRAME, 1);
    for (StackTraceElement frame : all) if (Runner.loader.siteOf(frame) != 0) frames.add(frame);
    return frames;
  }

  /** Set.of and Map.of shuffle their order with each JVM. */
  public static Set<Object> inFixedOrder(Set<Object> set) {
    return Collections.unmodifiableSet(new LinkedHashSet<>(sorted(set)));
  }

  public static Map<Object, Object> inFixedOrder(Map<Object, Object> map) {
    Map<Object, Object> ordered = new LinkedHashMap<>();
    for (Object key : sorted(map.keySet())) ordered.put(key, map.get(key));
    return Collections.unmodifiableMap(ordered);
  }

  private static List<Object> sorted(Collection<Object> items) {
    List<Object> list = new ArrayList<>(items);
    // A student's own toString() may print or be slow, so it is asked only to break a tie.
    list.sort(Comparator.comparingInt(Object::hashCode).thenComparing(Object::toString));
    return list;
  }

  /** Of another class than the JVM's own, so that its words cannot pass for a shortage of this machine's memory. */
  public static OutOfMemoryError thrownOnPurpose(OutOfMemoryError error) {
    return new OutOfMemoryError(error.getMessage()) {};
  }
}
