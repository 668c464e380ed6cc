package mazegrade.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The only kind of Path that a program with files can get. It has Linux's rules on every system. */
public final class DiskPath implements Path {
  private final boolean isAbsolute;
  private final List<String> names;

  private DiskPath(boolean isAbsolute, List<String> names) {
    this.isAbsolute = isAbsolute;
    this.names = names;
  }

  /** Stands in for Path.of. */
  public static Path of(String first, String... more) {
    String text = first;
    for (String name : more) text += text.isEmpty() ? name : "/" + name;
    return named(text);
  }

  /** Stands in for Paths.get. */
  public static Path get(String first, String... more) {
    return of(first, more);
  }

  /** Stands in for path.toFile(). */
  public static DiskFile toFile(Path path) {
    return new DiskFile(path.toString());
  }

  static DiskPath named(String text) {
    List<String> names = new ArrayList<>();
    for (String name : text.split("/")) if (!name.isEmpty()) names.add(name);
    return new DiskPath(text.startsWith("/"), names);
  }

  DiskPath whole() {
    return toAbsolutePath().normalize();
  }

  String key() {
    return whole().toString();
  }

  @Override
  public FileSystem getFileSystem() {
    return DiskProvider.SYSTEM;
  }

  @Override
  public boolean isAbsolute() {
    return isAbsolute;
  }

  @Override
  public Path getRoot() {
    return isAbsolute ? named("/") : null;
  }

  @Override
  public Path getFileName() {
    return names.isEmpty() ? (isAbsolute ? null : this) : getName(names.size() - 1);
  }

  @Override
  public DiskPath getParent() {
    return names.size() < (isAbsolute ? 1 : 2) ? null : new DiskPath(isAbsolute, names.subList(0, names.size() - 1));
  }

  @Override
  public int getNameCount() {
    return names.size();
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int start, int end) {
    if (start < 0 || end <= start || end > names.size()) throw new IllegalArgumentException();
    return new DiskPath(false, names.subList(start, end));
  }

  @Override
  public boolean startsWith(Path other) {
    DiskPath start = (DiskPath) other;
    return start.isAbsolute == isAbsolute && Collections.indexOfSubList(names, start.names) == 0;
  }

  @Override
  public boolean endsWith(Path other) {
    DiskPath end = (DiskPath) other;
    int offset = names.size() - end.names.size();
    return end.isAbsolute ? equals(end) : offset >= 0 && names.subList(offset, names.size()).equals(end.names);
  }

  @Override
  public DiskPath normalize() {
    List<String> kept = new ArrayList<>();
    for (String name : names) {
      boolean canGoUp = !kept.isEmpty() && !kept.get(kept.size() - 1).equals("..");
      if (name.equals("..") && canGoUp) kept.remove(kept.size() - 1);
      else if (!name.equals(".") && !(name.equals("..") && isAbsolute)) kept.add(name);
    }
    return new DiskPath(isAbsolute, kept);
  }

  @Override
  public Path resolve(Path other) {
    return other.isAbsolute() ? other : of(toString(), other.toString());
  }

  @Override
  public Path relativize(Path other) {
    List<String> from = normalize().names;
    List<String> to = ((DiskPath) other).normalize().names;
    int shared = 0;
    while (shared < Math.min(from.size(), to.size()) && from.get(shared).equals(to.get(shared))) shared++;
    List<String> way = new ArrayList<>(Collections.nCopies(from.size() - shared, ".."));
    way.addAll(to.subList(shared, to.size()));
    return new DiskPath(false, way);
  }

  @Override
  public DiskPath toAbsolutePath() {
    return new DiskPath(true, names);
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    Disk.existing(this);
    return whole();
  }

  @Override
  public URI toUri() {
    throw DiskProvider.missing("Path.toUri");
  }

  @Override
  public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw DiskProvider.missing("Path.register");
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof DiskPath path && compareTo(path) == 0;
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return (isAbsolute ? "/" : "") + String.join("/", names);
  }
}
