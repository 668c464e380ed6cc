package mazegrade.harness;

import java.io.Console;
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

  public static String getProperty(String key) {
    return switch (key) {
      case "line.separator" -> "\n";
      case "file.separator" -> "/";
      case "file.encoding" -> "UTF-8";
      case "os.name" -> "Linux";
      default -> throw Channel.finish("forbidden", "java.lang.System.getProperty");
    };
  }

  public static String getProperty(String key, String fallback) {
    return getProperty(key);
  }

  /** Shows the student's own frames only. */
  public static void printStackTrace(Throwable thrown) {
    System.err.println(thrown);
    for (StackTraceElement frame : thrown.getStackTrace()) {
      if (Runner.loader.siteOf(frame) != 0) System.err.println("\tat " + frame);
    }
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
}
