package mazegrade.harness;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The messages that wait to go to the referee, as a line of JSON. A StringBuilder takes several times as long in a JVM
 * that has only just started, and there are a few messages for every move.
 */
final class Batch {
  private static final int MOST_DIGITS = 10;

  private byte[] bytes;
  private int end;
  /** Where the last whole message ends. Running out of memory can leave half of one behind it. */
  private int whole;

  Batch(int roomBytes) {
    bytes = new byte[roomBytes];
  }

  int length() {
    return whole;
  }

  void clear() {
    whole = 0;
  }

  /** `kind` is the index of a method, or a name in quotes. */
  void add(Object kind, int site, Object[] fields) {
    end = whole;
    put(whole == 0 ? '[' : ',');
    put('[');
    putPlain(kind);
    put(',');
    putNumber(site);
    for (Object field : fields) {
      put(',');
      putPlain(field instanceof String text ? Wire.quote(new StringBuilder(), text) : field);
    }
    put(']');
    whole = end;
  }

  void send() {
    end = whole;
    put(']');
    put('\n');
    Wire.write(bytes, end);
    whole = 0;
  }

  private void putPlain(Object value) {
    if (value instanceof Integer number && number >= 0) {
      putNumber(number);
    } else {
      byte[] text = String.valueOf(value).getBytes(StandardCharsets.ISO_8859_1);
      makeRoom(text.length);
      System.arraycopy(text, 0, bytes, end, text.length);
      end += text.length;
    }
  }

  private void putNumber(int natural) {
    makeRoom(MOST_DIGITS);
    for (int rest = natural / 10; rest > 0; rest /= 10) end++;
    int at = end++;
    do bytes[at--] = (byte) ('0' + natural % 10);
    while ((natural /= 10) > 0);
  }

  private void put(char sign) {
    if (end == bytes.length) makeRoom(1);
    bytes[end++] = (byte) sign;
  }

  private void makeRoom(int count) {
    if (end + count > bytes.length) bytes = Arrays.copyOf(bytes, 2 * (end + count));
  }
}
