package mazegrade.harness;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.ConsoleHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Hands out real loggers that the JVM's LogManager never hears of, so that they last for one run and use our clock. */
public final class Logs {
  private static final int UNITS_PER_RECORD = 10_000;
  private static final Map<String, Logger> BY_NAME = new HashMap<>();

  /** Each run has a loader of its own. Asking here spares a program that never logs the loading of these classes. */
  private static StudentLoader run;
  private static long records;

  private Logs() {}

  private static final class OwnLogger extends Logger {
    OwnLogger(String name) {
      super(name, null);
    }

    /** Every other way to log ends here. */
    @Override
    public void log(LogRecord record) {
      Work.charge(UNITS_PER_RECORD, 1);
      if (OwnLogger.class.getName().equals(record.getSourceClassName()) || record.getSourceClassName() == null) {
        List<StackTraceElement> frames = StandIns.ownFrames(new Throwable());
        record.setSourceClassName(frames.isEmpty() ? null : frames.get(0).getClassName());
        record.setSourceMethodName(frames.isEmpty() ? null : frames.get(0).getMethodName());
      }
      super.log(dated(record));
    }
  }

  public static LogRecord dated(LogRecord record) {
    record.setInstant(Time.clock().instant());
    record.setSequenceNumber(records++);
    return record.setLongThreadID(1);
  }

  public static Logger getLogger(String name) {
    if (run != Runner.loader) {
      run = Runner.loader;
      records = 0;
      BY_NAME.clear();
    }
    Logger logger = BY_NAME.get(name);
    if (logger != null) return logger;
    logger = new OwnLogger(name);
    if (name.isEmpty()) {
      logger.setLevel(Level.INFO);
      logger.addHandler(new ConsoleHandler());
    } else {
      logger.setParent(getLogger(name.substring(0, Math.max(0, name.lastIndexOf('.')))));
    }
    BY_NAME.put(name, logger);
    return logger;
  }

  public static Logger getGlobal() {
    return getLogger(Logger.GLOBAL_LOGGER_NAME);
  }

  public static Logger getAnonymousLogger() {
    Logger logger = new OwnLogger(null);
    logger.setParent(getLogger(""));
    return logger;
  }

  /** Each method that may be called on it has a stand-in, so no object is needed. */
  public static LogManager getLogManager() {
    return null;
  }

  public static Logger getLogger(LogManager manager, String name) {
    return getLogger(name);
  }

  public static void reset(LogManager manager) {
    Logger root = getLogger("");
    for (Logger logger : BY_NAME.values()) {
      for (Handler handler : logger.getHandlers()) logger.removeHandler(handler);
      logger.setLevel(logger == root ? Level.INFO : null);
    }
  }
}
