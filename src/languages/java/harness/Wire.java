package mazegrade.harness;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The pipe to the grader. It sends us frames of counted byte strings, and we send it lines of JSON. */
final class Wire {
  private static final DataInputStream IN =
      new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
  private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);

  private Wire() {}

  /** When the grader has gone, however it went, so do we. */
  static byte[][] readFrame() {
    try {
      byte[][] frame = new byte[IN.readInt()][];
      for (int index = 0; index < frame.length; index++) {
        frame[index] = new byte[IN.readInt()];
        IN.readFully(frame[index]);
      }
      return frame;
    } catch (IOException closed) {
      Runtime.getRuntime().halt(0);
      return null;
    }
  }

  static void writeLine(StringBuilder json) {
    try {
      OUT.write(json.append('\n').toString().getBytes(StandardCharsets.ISO_8859_1));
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
    return new String(bytes, StandardCharsets.UTF_8);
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
