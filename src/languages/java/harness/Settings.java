package mazegrade.harness;

import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;

/** Stand-ins for the system's properties and the environment. They tell of one made-up machine, and last for one run. */
public final class Settings {
  private static final String[][] FIXED = {
    {"file.encoding", "UTF-8"}, {"file.separator", "/"}, {"line.separator", "\n"}, {"path.separator", ":"},
    {"java.class.path", "."}, {"java.home", "/java"}, {"java.io.tmpdir", "/tmp"}, {"java.vendor", "mazegrade"},
    {"java.version", "17"}, {"java.specification.version", "17"}, {"java.runtime.version", "17"},
    {"java.vm.name", "Java VM"}, {"java.vm.version", "17"}, {"os.arch", "amd64"}, {"os.name", "Linux"},
    {"os.version", "6"}, {"user.country", "US"}, {"user.dir", "/"}, {"user.home", "/"}, {"user.language", "en"},
    {"user.name", "student"}, {"user.timezone", "UTC"},
  };

  private static Properties properties;

  private Settings() {}

  /** A program may really change the locale and the time zone, since its JVM is its own. */
  static void reset() {
    properties = null;
    Locale.setDefault(Locale.US);
    TimeZone.setDefault(null);
  }

  public static Properties getProperties() {
    if (properties == null) {
      properties = new Properties();
      for (String[] entry : FIXED) properties.setProperty(entry[0], entry[1]);
    }
    return properties;
  }

  public static String getProperty(String key) {
    return getProperties().getProperty(key);
  }

  public static String getProperty(String key, String fallback) {
    return getProperties().getProperty(key, fallback);
  }

  public static String setProperty(String key, String value) {
    return (String) getProperties().setProperty(key, value);
  }

  public static String clearProperty(String key) {
    return (String) getProperties().remove(key);
  }

  public static String getenv(String name) {
    return null;
  }

  public static boolean getBoolean(String key) {
    return Boolean.parseBoolean(getProperty(key));
  }

  public static Integer getInteger(String key) {
    return getInteger(key, null);
  }

  public static Integer getInteger(String key, int fallback) {
    return getInteger(key, Integer.valueOf(fallback));
  }

  public static Integer getInteger(String key, Integer fallback) {
    Long value = getLong(key);
    return value != null && value == value.intValue() ? Integer.valueOf(value.intValue()) : fallback;
  }

  public static Long getLong(String key) {
    return getLong(key, null);
  }

  public static Long getLong(String key, long fallback) {
    return getLong(key, Long.valueOf(fallback));
  }

  public static Long getLong(String key, Long fallback) {
    try {
      return Long.decode(getProperty(key, ""));
    } catch (NumberFormatException notSet) {
      return fallback;
    }
  }
}
