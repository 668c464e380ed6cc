package mazegrade.harness;

import java.util.ResourceBundle;

/** Stands in for System.getLogger, and like the real one passes all on to java.util.logging. */
public record SystemLog(String getName) implements System.Logger {
  public static System.Logger getLogger(String name) {
    return new SystemLog(name);
  }

  @Override
  public boolean isLoggable(Level level) {
    return Logs.getLogger(getName).isLoggable(translated(level));
  }

  @Override
  public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
    Logs.getLogger(getName).log(translated(level), message, thrown);
  }

  @Override
  public void log(Level level, ResourceBundle bundle, String format, Object... parameters) {
    Logs.getLogger(getName).log(translated(level), format, parameters);
  }

  private static java.util.logging.Level translated(Level level) {
    return java.util.logging.Level.parse(String.valueOf(level.getSeverity()));
  }
}
