package mazegrade.harness;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads only the top of the stack, so that a move costs no more in a deep recursion. None of it burns fuel. */
final class CallStack implements Function<Stream<StackWalker.StackFrame>, Object[]> {
  /** As in protocol.ts. */
  private static final int MAX_STACK_SITES = 8;
  /** The instructor's code and the JDK's may lie between the student's frames, and may recurse too. */
  private static final int MAX_FRAMES = 64;

  private CallStack() {}

  /** The packed sites at which the student's innermost methods stand, innermost first. */
  static Object[] sites() {
    return StackWalker.getInstance().walk(new CallStack());
  }

  @Override
  public Object[] apply(Stream<StackWalker.StackFrame> stack) {
    List<Integer> sites = new ArrayList<>();
    Iterator<StackWalker.StackFrame> frames = stack.iterator();
    for (int count = 0; count < MAX_FRAMES && sites.size() < MAX_STACK_SITES && frames.hasNext(); count++) {
      StackWalker.StackFrame frame = frames.next();
      // Finding a frame's line is the slow part.
      int site = Runner.loader.isStudents(frame.getClassName()) ? Runner.loader.siteOf(frame.toStackTraceElement()) : 0;
      if (site != 0) sites.add(site);
    }
    return sites.toArray();
  }
}
