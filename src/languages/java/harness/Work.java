package mazegrade.harness;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.Vector;

/**
 * Counts the work inside calls of the JDK by its size; library-work.ts says which call is followed by which count.
 * The unit is the copying of one character. The rates were measured against that, and rounded down.
 */
public final class Work {
  /** For reading one frame of a stack trace. */
  static final int UNITS_PER_FRAME = 1_000;
  /** The default limit then lasts about five seconds. */
  private static final int UNITS_PER_STEP = 3_000;
  /** A call's fuel pays for this many items. */
  private static final int FREE_ITEMS = 100;

  private static long allowed;
  private static long left;

  private Work() {}

  static void reset(long steps) {
    left = allowed = steps * UNITS_PER_STEP;
  }

  static void renew() {
    left = allowed;
  }

  /** A quarter of the allowance takes longer than all the fuel does. */
  static boolean isMostOfTheTime() {
    return allowed - left > allowed / 4;
  }

  /** Copied as one block, as a text or an array is. */
  public static void copied(Object subject) {
    charge(size(subject), subject instanceof Set || subject instanceof Map || subject instanceof LinkedList ? 30 : subject instanceof Collection ? 2 : 1);
  }

  public static void copied(int items) {
    charge(items, 1);
  }

  /** Gone through item by item. */
  public static void walked(Object subject) {
    charge(size(subject), subject instanceof CharSequence ? 4 : subject instanceof Collection ? 14 : 4);
  }

  /** Turned into text, or the text that was made so. */
  public static void written(Object subject) {
    charge(size(subject), subject instanceof CharSequence ? 6 : subject instanceof Collection || subject instanceof Map ? 100 : 0);
  }

  public static void allocated(Object grid) {
    long cells = size(grid);
    for (Object inner = grid; inner instanceof Object[] rows && rows.length > 0 && rows[0] != null; inner = rows[0]) {
      cells *= size(rows[0]);
    }
    charge(cells, 1);
  }

  /** A search that finds something may have ended at once. */
  public static void searched(boolean isFound, Object subject) {
    if (!isFound) searched(-1, subject);
  }

  public static void searched(int index, Object subject) {
    if (!(subject instanceof Set)) charge(index < 0 ? size(subject) : index, subject instanceof CharSequence ? 1 : 8);
  }

  /** A linked list walks to an index from its nearer end. */
  public static void reached(Object list, int index) {
    if (list instanceof LinkedList) charge(Math.min(index, size(list) - index), 4);
  }

  /** All after the index has moved up or down by one. */
  public static void shifted(Object subject, int index) {
    if (subject instanceof LinkedList) reached(subject, index);
    else charge((size(subject) - index) / (subject instanceof CharSequence ? 16 : 4), 1);
  }

  static void charge(long items, int rate) {
    if (items > FREE_ITEMS && (left -= items * rate) < 0) throw Channel.finish("limit", "library");
  }

  /** Only of classes that know it at once, and without running any code of the student's. */
  private static long size(Object subject) {
    if (subject instanceof String text) return text.length();
    if (subject == null) return 0;
    if (subject.getClass().isArray()) return Array.getLength(subject);
    if (subject.getClass().getClassLoader() != null) return 0;
    if (subject instanceof CharSequence text) return text.length();
    if (subject instanceof HashMap || subject instanceof TreeMap) return ((Map<?, ?>) subject).size();
    if (subject instanceof BigInteger number) return number.bitLength() / 8;
    boolean isPlain = subject instanceof ArrayList || subject instanceof LinkedList || subject instanceof ArrayDeque
        || subject instanceof Vector || subject instanceof HashSet || subject instanceof PriorityQueue;
    return isPlain ? ((Collection<?>) subject).size() : 0;
  }
}
