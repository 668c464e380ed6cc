package mazegrade.harness;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Takes the place of java.io.File in a program with files, so that it never holds the name of a real one. */
public class DiskFile implements Comparable<DiskFile>, java.io.Serializable {
  public static final String separator = "/";
  public static final char separatorChar = '/';
  public static final String pathSeparator = ":";
  public static final char pathSeparatorChar = ':';

  private static final long serialVersionUID = 1;

  private final transient DiskPath path;

  public DiskFile(String name) {
    path = DiskPath.named(name);
  }

  public DiskFile(String folder, String name) {
    this(folder == null ? name : folder + "/" + name);
  }

  public DiskFile(DiskFile folder, String name) {
    this(folder == null ? null : folder.getPath(), name);
  }

  public Path toPath() {
    return path;
  }

  public String getPath() {
    return path.toString();
  }

  public String getName() {
    return path.getFileName() == null ? "" : path.getFileName().toString();
  }

  public String getParent() {
    return path.getParent() == null ? null : path.getParent().toString();
  }

  public DiskFile getParentFile() {
    return getParent() == null ? null : new DiskFile(getParent());
  }

  public boolean isAbsolute() {
    return path.isAbsolute();
  }

  public String getAbsolutePath() {
    return path.toAbsolutePath().toString();
  }

  public DiskFile getAbsoluteFile() {
    return new DiskFile(getAbsolutePath());
  }

  public String getCanonicalPath() {
    return path.key();
  }

  public DiskFile getCanonicalFile() {
    return new DiskFile(getCanonicalPath());
  }

  public boolean exists() {
    return !getPath().isEmpty() && Disk.find(path) != null;
  }

  public boolean canRead() {
    return exists();
  }

  public boolean canWrite() {
    return exists();
  }

  public boolean isFile() {
    return exists() && !isDirectory();
  }

  public boolean isDirectory() {
    return exists() && Disk.find(path).isFolder();
  }

  public boolean isHidden() {
    return getName().startsWith(".");
  }

  public long length() {
    return exists() ? Disk.find(path).size : 0;
  }

  public long lastModified() {
    return 0;
  }

  public String[] list() {
    return isDirectory() ? Disk.namesIn(path).toArray(new String[0]) : null;
  }

  public DiskFile[] listFiles() {
    return isDirectory() ? Disk.namesIn(path).stream().map(name -> new DiskFile(this, name)).toArray(DiskFile[]::new) : null;
  }

  public boolean createNewFile() throws IOException {
    try {
      Files.createFile(path);
      return true;
    } catch (FileAlreadyExistsException there) {
      return false;
    }
  }

  public boolean mkdir() {
    return succeeds(() -> Files.createDirectory(path));
  }

  public boolean mkdirs() {
    return !exists() && succeeds(() -> Files.createDirectories(path));
  }

  public boolean delete() {
    return succeeds(() -> Files.delete(path));
  }

  /** Every file is gone when the run ends. */
  public void deleteOnExit() {}

  public boolean renameTo(DiskFile other) {
    return succeeds(() -> Files.move(path, other.path, StandardCopyOption.REPLACE_EXISTING));
  }

  @Override
  public int compareTo(DiskFile other) {
    return path.compareTo(other.path);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof DiskFile file && path.equals(file.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  @Override
  public String toString() {
    return getPath();
  }

  private interface Change {
    void make() throws IOException;
  }

  private static boolean succeeds(Change change) {
    try {
      change.make();
      return true;
    } catch (IOException refused) {
      return false;
    }
  }
}
