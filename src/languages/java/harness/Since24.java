package mazegrade.harness;

import java.util.function.Function;
import java.util.stream.Gatherer;

/** Stand-ins for what came with JDK 24. An older JDK leaves this file out, because of its name. */
public final class Since24 {
  private Since24() {}

  /** The real one starts a thread for each element. This gives the same elements in the same order. */
  public static <T, R> Gatherer<T, ?, R> mapConcurrent(int maxConcurrency, Function<? super T, ? extends R> mapper) {
    if (maxConcurrency < 1) throw new IllegalArgumentException("'maxConcurrency' must be greater than 0");
    return Gatherer.ofSequential((unused, element, downstream) -> downstream.push(mapper.apply(element)));
  }
}
