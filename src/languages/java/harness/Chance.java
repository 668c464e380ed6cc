package mazegrade.harness;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** Stand-ins for the JDK's sources of randomness, all fed from the run's seed. */
public final class Chance {
  private static SplittableRandom seeds;
  private static int seed;
  private static Seeded shared;

  private Chance() {}

  /** Takes the place of ThreadLocalRandom and SecureRandom, which cannot be seeded. */
  public static class Seeded extends Random {
    private static final long serialVersionUID = 1;

    public Seeded() {
      super(seed());
    }

    public static Seeded current() {
      if (shared == null) shared = new Seeded();
      return shared;
    }
  }

  static void reset(int runSeed) {
    seed = runSeed;
    seeds = null;
    shared = null;
  }

  public static long seed() {
    if (seeds == null) seeds = new SplittableRandom(seed);
    return seeds.nextLong();
  }

  public static RandomGenerator getDefault() {
    return new Random(seed());
  }

  public static double random() {
    return Seeded.current().nextDouble();
  }

  /** The masks set the bits that mark a random UUID. */
  public static UUID randomUUID() {
    return new UUID(seed() & ~0xf000L | 0x4000L, seed() >>> 2 | Long.MIN_VALUE);
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, Seeded.current());
  }
}
