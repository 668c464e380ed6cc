package mazegrade.harness;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lets the JDK's own class Files work on the Disk, since that hands every call to the provider of its Path. */
final class DiskProvider extends FileSystemProvider {
  static final DiskProvider PROVIDER = new DiskProvider();
  static final FileSystem SYSTEM = new DiskSystem();

  static Error missing(String call) {
    return Channel.finish("forbidden", "java.nio.file." + call);
  }

  @Override
  public SeekableByteChannel newByteChannel(Path given, Set<? extends OpenOption> options, FileAttribute<?>... unused)
      throws IOException {
    DiskPath path = (DiskPath) given;
    boolean appends = options.contains(StandardOpenOption.APPEND);
    boolean writes = appends || options.contains(StandardOpenOption.WRITE);
    if (!writes && path.key().equals("/dev/stdin")) {
      return new Disk.Opened(path, new Disk.Entry(System.in.readAllBytes()), false);
    }
    boolean isNew = options.contains(StandardOpenOption.CREATE_NEW)
        || (options.contains(StandardOpenOption.CREATE) && Disk.find(path) == null);
    Disk.Entry entry = writes && isNew ? Disk.create(path, new Disk.Entry(new byte[0])) : Disk.existing(path);
    Disk.Opened opened = new Disk.Opened(path, entry, appends);
    return writes && options.contains(StandardOpenOption.TRUNCATE_EXISTING) ? opened.truncate(0) : opened;
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
      throws IOException {
    if (!Disk.existing((DiskPath) folder).isFolder()) throw new NotDirectoryException(folder.toString());
    List<Path> paths = new ArrayList<>();
    for (String name : Disk.namesIn((DiskPath) folder)) if (filter.accept(folder.resolve(name))) paths.add(folder.resolve(name));
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return paths.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... unused) throws IOException {
    Disk.create((DiskPath) folder, new Disk.Entry(null));
  }

  @Override
  public void delete(Path path) throws IOException {
    Disk.delete((DiskPath) path);
  }

  @Override
  public void copy(Path from, Path to, CopyOption... options) throws IOException {
    Disk.Entry entry = Disk.existing((DiskPath) from);
    if (isSameFile(from, to)) return;
    if (Arrays.asList(options).contains(StandardCopyOption.REPLACE_EXISTING)) deleteIfExists(to);
    Work.copied(entry.size);
    Disk.create((DiskPath) to, new Disk.Entry(entry.isFolder() ? null : Arrays.copyOf(entry.bytes, entry.size)));
  }

  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    if (!Disk.namesIn((DiskPath) from).isEmpty()) throw missing("Files.move of a folder");
    copy(from, to, options);
    if (!isSameFile(from, to)) delete(from);
  }

  @Override
  public boolean isSameFile(Path first, Path second) {
    return ((DiskPath) first).key().equals(((DiskPath) second).key());
  }

  @Override
  public boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    Disk.existing((DiskPath) path);
  }

  @Override
  public <Kind extends BasicFileAttributes> Kind readAttributes(Path path, Class<Kind> kind, LinkOption... options)
      throws IOException {
    Disk.Entry entry = Disk.existing((DiskPath) path);
    FileTime never = FileTime.fromMillis(0);
    return kind.cast(new Attributes(!entry.isFolder(), entry.isFolder(), false, false, entry.size, never, never, never, null));
  }

  private record Attributes(
      boolean isRegularFile, boolean isDirectory, boolean isSymbolicLink, boolean isOther, long size,
      FileTime lastModifiedTime, FileTime lastAccessTime, FileTime creationTime, Object fileKey)
      implements BasicFileAttributes {}

  @Override
  public String getScheme() {
    return "memory";
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> settings) {
    throw missing("Files.newFileSystem");
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw missing("Files.getFileSystem");
  }

  @Override
  public Path getPath(URI uri) {
    throw missing("Files.getPath");
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw missing("Files.getFileStore");
  }

  @Override
  public <View extends FileAttributeView> View getFileAttributeView(Path path, Class<View> kind, LinkOption... options) {
    throw missing("Files.getFileAttributeView");
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
    throw missing("Files.readAttributes");
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options) {
    throw missing("Files.setAttribute");
  }

  /** A Path needs one to find its provider. No program can get hold of it. */
  private static final class DiskSystem extends FileSystem {
    @Override
    public FileSystemProvider provider() {
      return PROVIDER;
    }

    @Override
    public Path getPath(String first, String... more) {
      return DiskPath.of(first, more);
    }

    @Override
    public String getSeparator() {
      return "/";
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public boolean isReadOnly() {
      return false;
    }

    @Override
    public void close() {}

    @Override
    public Iterable<Path> getRootDirectories() {
      throw missing("FileSystem.getRootDirectories");
    }

    @Override
    public Iterable<FileStore> getFileStores() {
      throw missing("FileSystem.getFileStores");
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
      throw missing("FileSystem.supportedFileAttributeViews");
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
      throw missing("FileSystem.getPathMatcher");
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
      throw missing("FileSystem.getUserPrincipalLookupService");
    }

    @Override
    public WatchService newWatchService() {
      throw missing("FileSystem.newWatchService");
    }
  }
}
