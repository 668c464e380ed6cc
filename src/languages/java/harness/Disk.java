package mazegrade.harness;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** The files of one run, in memory. The program seems to run in "/", which holds the files that its test gives it. */
final class Disk {
  /** What a name costs, so that the limit on bytes is one on the number of files too. */
  private static final int BYTES_PER_ENTRY = 4096;
  private static final int WORK_PER_BYTE = 10;
  /** By each one's whole path. Their order is that of a listing. */
  private static final TreeMap<String, Entry> ENTRIES = new TreeMap<>();

  private static long bytesLeft;

  private Disk() {}

  static final class Entry {
    /** Null for a folder. */
    byte[] bytes;
    int size;

    Entry(byte[] bytes) {
      this.bytes = bytes;
      size = bytes == null ? 0 : bytes.length;
    }

    boolean isFolder() {
      return bytes == null;
    }

    void resize(long wanted) {
      use(wanted - size);
      if (wanted > bytes.length) bytes = Arrays.copyOf(bytes, (int) Math.max(wanted, 2L * bytes.length));
      if (wanted < size) Arrays.fill(bytes, (int) wanted, size, (byte) 0);
      size = (int) wanted;
    }
  }

  static void reset(long bytes) {
    bytesLeft = bytes;
    ENTRIES.clear();
    ENTRIES.put("/", new Entry(null));
    ENTRIES.put("/tmp", new Entry(null));
  }

  static void give(String name, byte[] bytes) {
    ENTRIES.put("/" + name, new Entry(bytes));
  }

  static Entry find(DiskPath path) {
    return ENTRIES.get(path.key());
  }

  static Entry existing(DiskPath path) throws IOException {
    Entry entry = find(path);
    if (entry == null) throw new NoSuchFileException(path.toString());
    return entry;
  }

  static Entry create(DiskPath path, Entry entry) throws IOException {
    if (find(path) != null) throw new FileAlreadyExistsException(path.toString());
    Entry folder = find(path.whole().getParent());
    if (folder == null || !folder.isFolder()) throw new NoSuchFileException(path.toString());
    use(BYTES_PER_ENTRY + entry.size);
    ENTRIES.put(path.key(), entry);
    return entry;
  }

  static void delete(DiskPath path) throws IOException {
    Entry entry = existing(path);
    if (path.key().equals("/") || !namesIn(path).isEmpty()) throw new DirectoryNotEmptyException(path.toString());
    ENTRIES.remove(path.key());
    bytesLeft += BYTES_PER_ENTRY + entry.size;
    // A stream that is still open on it must pay again for all that it holds.
    if (!entry.isFolder()) entry.bytes = new byte[entry.size = 0];
  }

  static List<String> namesIn(DiskPath folder) {
    String start = folder.key().equals("/") ? "/" : folder.key() + "/";
    List<String> names = new ArrayList<>();
    for (String key : ENTRIES.tailMap(start, false).keySet()) {
      if (!key.startsWith(start)) break;
      if (key.indexOf('/', start.length()) == -1) names.add(key.substring(start.length()));
    }
    return names;
  }

  private static void use(long bytes) {
    if (bytes > bytesLeft) throw Channel.finish("limit", "files");
    bytesLeft -= bytes;
  }

  /** One opening of a file. Every stream, reader and writer rests on this. */
  static final class Opened implements SeekableByteChannel {
    private final Entry entry;
    private final boolean appends;
    private long position;
    private boolean isOpen = true;

    Opened(DiskPath path, Entry entry, boolean appends) throws IOException {
      if (entry.isFolder()) throw new FileSystemException(path.toString(), null, "Is a directory");
      this.entry = entry;
      this.appends = appends;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
      int count = (int) Math.min(into.remaining(), size() - position);
      if (count <= 0) return into.hasRemaining() ? -1 : 0;
      Work.charge(count, WORK_PER_BYTE);
      into.put(entry.bytes, (int) position, count);
      position += count;
      return count;
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
      int count = from.remaining();
      if (appends) position = size();
      Work.charge(count, WORK_PER_BYTE);
      entry.resize(Math.max(size(), position + count));
      from.get(entry.bytes, (int) position, count);
      position += count;
      return count;
    }

    @Override
    public long size() throws IOException {
      if (!isOpen) throw new ClosedChannelException();
      return entry.size;
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public SeekableByteChannel position(long wanted) {
      position = wanted;
      return this;
    }

    @Override
    public SeekableByteChannel truncate(long wanted) throws IOException {
      entry.resize(Math.min(size(), wanted));
      return this;
    }

    @Override
    public boolean isOpen() {
      return isOpen;
    }

    @Override
    public void close() {
      isOpen = false;
    }
  }
}
