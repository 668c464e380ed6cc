package mazegrade.harness;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;

/** Stand-ins for the clock and for sleeping. Sleep moves the clock and takes no time. */
public final class Time {
  private static final long NANOS_PER_MS = 1_000_000;
  /** These two are as in protocol.ts. */
  private static final int SLOW_LOOKS = 100;
  private static final long QUICK_LOOK_NANOS = 1_000;
  /** A program that burns no more than this between looks, so many times in a row, is doing nothing else. */
  private static final int IDLE_FUEL = 45;
  private static final int LOOKS_OF_A_WAIT = 20;

  private static long nowMs;
  private static long nanos;
  private static long looks;
  private static long idleLooks;
  private static long burntAtLastLook;
  private static long halfOfFuel;

  private Time() {}

  static void reset(long startMs, long fuel) {
    nowMs = startMs;
    nanos = 0;
    looks = 0;
    idleLooks = 0;
    halfOfFuel = fuel - fuel / 2;
    burntAtLastLook = 0;
  }

  /**
   * Each look moves the clock on: far for a loop that waits for it, so that the wait ends, and very little for one that
   * does work between looks, so that a search's own time limit is not reached. Once half the fuel is gone it
   * always moves far, so that any deadline comes before the fuel ends.
   */
  public static long currentTimeMillis() {
    idleLooks = Guard.burnt() - burntAtLastLook <= IDLE_FUEL ? idleLooks + 1 : 0;
    burntAtLastLook = Guard.burnt();
    boolean isFar = idleLooks >= LOOKS_OF_A_WAIT || Guard.burnt() > halfOfFuel || ++looks <= SLOW_LOOKS;
    nanos += isFar ? NANOS_PER_MS : QUICK_LOOK_NANOS;
    nowMs += nanos / NANOS_PER_MS;
    nanos %= NANOS_PER_MS;
    return nowMs;
  }

  public static long nanoTime() {
    return currentTimeMillis() * NANOS_PER_MS + nanos;
  }

  private static final class OwnClock extends Clock {
    private final ZoneId zone;

    OwnClock(ZoneId zone) {
      this.zone = zone;
    }

    @Override
    public ZoneId getZone() {
      return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
      return new OwnClock(other);
    }

    @Override
    public Instant instant() {
      return Instant.ofEpochMilli(currentTimeMillis());
    }
  }

  public static Clock clock() {
    return clock(ZoneId.systemDefault());
  }

  public static Clock clock(ZoneId zone) {
    return new OwnClock(zone);
  }

  public static InstantSource system() {
    return systemUTC();
  }

  public static Clock system(ZoneId zone) {
    return clock(zone);
  }

  public static Clock systemUTC() {
    return clock(ZoneOffset.UTC);
  }

  public static Clock systemDefaultZone() {
    return clock();
  }

  public static Clock tickMillis(ZoneId zone) {
    return clock(zone);
  }

  public static Clock tickSeconds(ZoneId zone) {
    return Clock.tick(clock(zone), Duration.ofSeconds(1));
  }

  public static Clock tickMinutes(ZoneId zone) {
    return Clock.tick(clock(zone), Duration.ofMinutes(1));
  }

  public static GregorianCalendar dated(GregorianCalendar calendar) {
    calendar.setTimeInMillis(currentTimeMillis());
    return calendar;
  }

  public static Calendar getInstance() {
    return dated(new GregorianCalendar());
  }

  public static Calendar getInstance(TimeZone zone) {
    return dated(new GregorianCalendar(zone));
  }

  public static Calendar getInstance(Locale locale) {
    return dated(new GregorianCalendar(locale));
  }

  public static Calendar getInstance(TimeZone zone, Locale locale) {
    return dated(new GregorianCalendar(zone, locale));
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
