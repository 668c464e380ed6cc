package mazegrade.harness;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.concurrent.TimeUnit;

/** Stand-ins for the clock and for sleeping. Sleep moves the clock and takes no time. */
public final class Time {
  private static long nowMs;

  private Time() {}

  static void reset(long startMs) {
    nowMs = startMs;
  }

  /** Each look at the clock moves it on, so a loop that waits for it comes to an end. */
  public static long currentTimeMillis() {
    return ++nowMs;
  }

  public static long nanoTime() {
    return currentTimeMillis() * 1_000_000;
  }

  public static Clock clock() {
    return Clock.fixed(Instant.ofEpochMilli(currentTimeMillis()), ZoneOffset.UTC);
  }

  public static Date newDate() {
    return new Date(currentTimeMillis());
  }

  public static Calendar getInstance() {
    Calendar calendar = new GregorianCalendar();
    calendar.setTimeInMillis(currentTimeMillis());
    return calendar;
  }

  public static void sleep(long milliseconds) {
    if (milliseconds < 0) throw new IllegalArgumentException("timeout value is negative");
    nowMs += milliseconds;
  }

  public static void sleep(long milliseconds, int nanoseconds) {
    sleep(milliseconds);
  }

  public static void sleep(Duration duration) {
    nowMs += Math.max(0, duration.toMillis());
  }

  public static void sleep(TimeUnit unit, long amount) {
    nowMs += Math.max(0, unit.toMillis(amount));
  }

  public static void wait(Object monitor, long milliseconds) {
    if (!Thread.holdsLock(monitor)) throw new IllegalMonitorStateException("current thread is not owner");
    if (milliseconds == 0) throw Channel.finish("waiting");
    sleep(milliseconds);
  }
}
