package mazegrade.harness;

import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The pipe to the grader. It sends us frames of counted byte strings, and we send it lines of JSON. */
final class Wire {
  private static final FileInputStream IN = new FileInputStream(FileDescriptor.in);
  private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
  /** A reply follows every move, and most JVMs end before anything is compiled. The JDK's streams are slow then. */
  private static final byte[] BUFFER = new byte[8192];

  private static int position;
  private static int end;

  private Wire() {}

  /** When the grader has gone, however it went, so do we. */
  static byte[][] readFrame() {
    try {
      byte[][] frame = new byte[readCount()][];
      for (int index = 0; index < frame.length; index++) {
        byte[] item = frame[index] = new byte[readCount()];
        for (int done = 0, count; done < item.length; done += count, position += count) {
          if (position == end) refill();
          count = Math.min(item.length - done, end - position);
          System.arraycopy(BUFFER, position, item, done, count);
        }
      }
      return frame;
    } catch (IOException closed) {
      Runtime.getRuntime().halt(0);
      return null;
    }
  }

  private static int readCount() throws IOException {
    while (end - position < 4) refill();
    int at = position;
    position += 4;
    return BUFFER[at] << 24 | (BUFFER[at + 1] & 0xff) << 16 | (BUFFER[at + 2] & 0xff) << 8 | BUFFER[at + 3] & 0xff;
  }

  private static void refill() throws IOException {
    System.arraycopy(BUFFER, position, BUFFER, 0, end -= position);
    position = 0;
    int count = IN.read(BUFFER, end, BUFFER.length - end);
    if (count < 0) throw new EOFException();
    end += count;
  }

  static void writeLine(StringBuilder json) {
    byte[] line = json.append('\n').toString().getBytes(StandardCharsets.ISO_8859_1);
    write(line, line.length);
  }

  static void write(byte[] bytes, int length) {
    try {
      OUT.write(bytes, 0, length);
    } catch (IOException closed) {
      Runtime.getRuntime().halt(0);
    }
  }

  /** Waits for a thread that is not reading the pipe, and so would never notice that the grader was killed. */
  static void waitFor(Thread worker) throws InterruptedException {
    for (worker.join(500); worker.isAlive(); worker.join(500)) {
      try {
        new FileOutputStream(FileDescriptor.err).write('\n');
      } catch (IOException closed) {
        Runtime.getRuntime().halt(0);
      }
    }
  }

  /** The heap has the same size everywhere, but the JVM takes all other memory from a machine that may have none left. */
  static void haltIfHostIsShort(Throwable thrown) {
    if (thrown.getClass() != OutOfMemoryError.class) return;
    if (!String.valueOf(thrown.getMessage()).matches("(?is).*(metaspace|class space|native|swap|mmap).*")) return;
    new PrintStream(new FileOutputStream(FileDescriptor.err), true).println("this machine ran out of memory");
    Runtime.getRuntime().halt(1);
  }

  static String text(byte[] bytes) {
    return bytes.length == 0 ? "" : new String(bytes, StandardCharsets.UTF_8);
  }

  static int number(byte[] bytes) {
    return Integer.parseInt(text(bytes));
  }

  static long count(byte[] bytes) {
    return Long.parseLong(text(bytes));
  }

  static StringBuilder quote(StringBuilder json, String text) {
    json.append('"');
    for (int index = 0; index < text.length(); index++) {
      char character = text.charAt(index);
      if (character >= ' ' && character <= '~' && character != '"' && character != '\\') {
        json.append(character);
      } else {
        json.append("\\u").append(Integer.toHexString(0x10000 | character), 1, 5);
      }
    }
    return json.append('"');
  }
}
