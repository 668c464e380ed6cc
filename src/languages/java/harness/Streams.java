package mazegrade.harness;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The student's System.in, out and err, which lead to the referee. */
final class Streams {
  /** UTF-8 takes at most this many bytes for one character of a string. The referee makes the exact cut. */
  private static final int MAX_BYTES_PER_CHARACTER = 3;
  private static final int MAX_PIECE_BYTES = 4096;

  private static long bytesLeft;

  private Streams() {}

  /** New streams for each run, since a program can close the old ones. */
  static void install(int outputCharacters, int inputLines) {
    bytesLeft = (long) outputCharacters * MAX_BYTES_PER_CHARACTER + MAX_PIECE_BYTES;
    System.setOut(new PrintStream(new Output("\"out\""), false, StandardCharsets.UTF_8));
    System.setErr(new PrintStream(new Output("\"err\""), false, StandardCharsets.UTF_8));
    System.setIn(new Input(inputLines));
  }

  private static final class Output extends OutputStream {
    private final String stream;

    Output(String stream) {
      this.stream = stream;
    }

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    /** Bytes travel one to a character, because a write can end in the middle of one, or be no UTF-8 at all. */
    @Override
    public void write(byte[] bytes, int offset, int length) {
      for (int done = 0; done < length && bytesLeft > 0; done += MAX_PIECE_BYTES) {
        int count = Math.min(length - done, MAX_PIECE_BYTES);
        bytesLeft -= count;
        Channel.tell(stream, new String(bytes, offset + done, count, StandardCharsets.ISO_8859_1));
      }
    }
  }

  /** Hands over a line at a time, as a person at the keyboard would. */
  private static final class Input extends InputStream {
    private byte[] line = {};
    private int position;
    /** Negative where the input has no end, so that reading past it is waiting. */
    private int linesLeft;

    Input(int lines) {
      linesLeft = lines;
    }

    @Override
    public int read() {
      if (position == line.length) {
        if (linesLeft == 0) return -1;
        linesLeft--;
        line = (Channel.ask("\"read\"") + "\n").getBytes(StandardCharsets.UTF_8);
        position = 0;
      }
      return line[position++] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      if (length > 0 && position == line.length && linesLeft == 0) return -1;
      int count = 0;
      while (count < length && (count == 0 || position < line.length)) into[offset + count++] = (byte) read();
      return count;
    }

    @Override
    public int available() {
      return position == line.length && linesLeft > 0 ? 1 : line.length - position;
    }
  }
}
