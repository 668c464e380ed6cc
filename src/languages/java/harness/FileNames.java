package mazegrade.harness;

import java.io.File;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * Stand-ins for the questions that a program asks about a name. It seems to run in "/", which holds its maze. Asking
 * whether anything else is there is refused, since a made-up "no" would hide the reason for what the program does next.
 */
public final class FileNames {
  private FileNames() {}

  public static File getAbsoluteFile(File file) {
    return file.getPath().startsWith(File.separator) ? file : new File(File.separator + file);
  }

  public static String getAbsolutePath(File file) {
    return getAbsoluteFile(file).getPath();
  }

  public static String getCanonicalPath(File file) {
    return getAbsoluteFile(file).toPath().normalize().toString();
  }

  public static boolean isFile(File file) {
    return isMaze(file, "java.io.File.isFile");
  }

  public static boolean isDirectory(File file) {
    return !isMaze(file, "java.io.File.isDirectory");
  }

  public static boolean exists(File file) {
    return isMaze(file, "java.io.File.exists");
  }

  public static boolean canRead(File file) {
    return isMaze(file, "java.io.File.canRead");
  }

  public static Path toAbsolutePath(Path path) {
    return getAbsoluteFile(path.toFile()).toPath();
  }

  public static boolean exists(Path path, LinkOption... options) {
    return isMaze(path.toFile(), "java.nio.file.Files.exists");
  }

  public static boolean notExists(Path path, LinkOption... options) {
    return !isMaze(path.toFile(), "java.nio.file.Files.notExists");
  }

  public static boolean isReadable(Path path) {
    return isMaze(path.toFile(), "java.nio.file.Files.isReadable");
  }

  public static boolean isRegularFile(Path path, LinkOption... options) {
    return isMaze(path.toFile(), "java.nio.file.Files.isRegularFile");
  }

  private static boolean isMaze(File file, String call) {
    if (getCanonicalPath(file).equals(File.separator + Runner.mazeName)) return true;
    throw Channel.finish("forbidden", call);
  }
}
