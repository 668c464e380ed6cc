package mazegrade.harness;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The student's System.in, out and err, which lead to the referee. */
final class Streams {
  /** UTF-8 takes at most this many bytes for one character of a string. The referee makes the exact cut. */
  private static final int MAX_BYTES_PER_CHARACTER = 3;
  private static final int MAX_PIECE_BYTES = 4096;

  private static BufferedReader lineReader;

  private Streams() {}

  /** New streams for each run, since a program can close the old ones. */
  static void install(int outputCharacters, int inputLines) {
    long bytes = (long) outputCharacters * MAX_BYTES_PER_CHARACTER + MAX_PIECE_BYTES;
    System.setOut(new PrintStream(new Output("\"out\"", bytes), false, StandardCharsets.UTF_8));
    System.setErr(new PrintStream(new Output("\"err\"", bytes), false, StandardCharsets.UTF_8));
    System.setIn(new Input(inputLines));
    lineReader = null;
  }

  /** The one reader that all of a run's calls of IO.readln share. */
  static BufferedReader lineReader() {
    if (lineReader == null) lineReader = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    return lineReader;
  }

  private static final class Output extends OutputStream {
    private final String stream;
    private long bytesLeft;

    Output(String stream, long bytes) {
      this.stream = stream;
      bytesLeft = bytes;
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

  /**
   * Hands over a line at a time, as a person at the keyboard would. Input that has an end comes whole, as from a file,
   * except to a Scanner: beginners make several, which works at a keyboard only because none can read ahead.
   */
  private static final class Input extends InputStream {
    private byte[] waiting = {};
    private int position;
    /** Negative where the input has no end, so that reading past it is waiting. */
    private int linesLeft;

    Input(int lines) {
      linesLeft = lines;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      if (length == 0) return 0;
      if (position == waiting.length && linesLeft < 0) fetch(1);
      int count = Math.min(length, waitingBytes());
      if (count > 1 && isForScanner()) count = untilLineEnd(count);
      System.arraycopy(waiting, position, into, offset, count);
      position += count;
      return count == 0 ? -1 : count;
    }

    @Override
    public int available() {
      return isForScanner() && (position == 0 || waiting[position - 1] == '\n') ? 0 : waitingBytes();
    }

    private static boolean isForScanner() {
      return StackWalker.getInstance()
          .walk(frames -> frames.limit(12).anyMatch(frame -> frame.getClassName().equals("java.util.Scanner")));
    }

    private int untilLineEnd(int most) {
      for (int count = 0; count < most; count++) if (waiting[position + count] == '\n') return count + 1;
      return most;
    }

    private int waitingBytes() {
      if (linesLeft > 0) {
        fetch(linesLeft);
        linesLeft = 0;
      }
      return waiting.length - position;
    }

    private void fetch(int lines) {
      StringBuilder text = new StringBuilder();
      for (int count = 0; count < lines; count++) text.append(Channel.ask("\"read\"")).append('\n');
      waiting = text.toString().getBytes(StandardCharsets.UTF_8);
      position = 0;
    }
  }
}
