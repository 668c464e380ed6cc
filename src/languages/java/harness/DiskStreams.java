package mazegrade.harness;

import java.io.*;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** The classes of java.io that open a file, on the Disk. file-policy.ts says which stands in for what. */
public final class DiskStreams {
  private DiskStreams() {}

  public static class FileInputStream extends FilterInputStream {
    public FileInputStream(String file) throws IOException {
      super(in(file));
    }

    public FileInputStream(DiskFile file) throws IOException {
      super(in(file));
    }
  }

  public static class FileOutputStream extends FilterOutputStream {
    public FileOutputStream(String file) throws IOException {
      super(out(file, false));
    }

    public FileOutputStream(String file, boolean appends) throws IOException {
      super(out(file, appends));
    }

    public FileOutputStream(DiskFile file) throws IOException {
      super(out(file, false));
    }

    public FileOutputStream(DiskFile file, boolean appends) throws IOException {
      super(out(file, appends));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }
  }

  public static class FileReader extends InputStreamReader {
    public FileReader(String file) throws IOException {
      super(in(file), StandardCharsets.UTF_8);
    }

    public FileReader(String file, Charset charset) throws IOException {
      super(in(file), charset);
    }

    public FileReader(DiskFile file) throws IOException {
      super(in(file), StandardCharsets.UTF_8);
    }

    public FileReader(DiskFile file, Charset charset) throws IOException {
      super(in(file), charset);
    }
  }

  public static class FileWriter extends OutputStreamWriter {
    public FileWriter(String file) throws IOException {
      this(file, false);
    }

    public FileWriter(String file, boolean appends) throws IOException {
      this(file, StandardCharsets.UTF_8, appends);
    }

    public FileWriter(String file, Charset charset) throws IOException {
      this(file, charset, false);
    }

    public FileWriter(String file, Charset charset, boolean appends) throws IOException {
      super(out(file, appends), charset);
    }

    public FileWriter(DiskFile file) throws IOException {
      this(file, false);
    }

    public FileWriter(DiskFile file, boolean appends) throws IOException {
      this(file, StandardCharsets.UTF_8, appends);
    }

    public FileWriter(DiskFile file, Charset charset) throws IOException {
      this(file, charset, false);
    }

    public FileWriter(DiskFile file, Charset charset, boolean appends) throws IOException {
      super(out(file, appends), charset);
    }
  }

  // Each of these turns the arguments of a constructor that takes a file into the one argument of another constructor.

  public static Readable readable(Object file) throws IOException {
    return readable(file, "UTF-8");
  }

  public static Readable readable(Object file, Object charset) throws IOException {
    return new InputStreamReader(in(file), charset.toString());
  }

  public static Writer writer(Object file) throws IOException {
    return writer(file, "UTF-8");
  }

  public static Writer writer(Object file, Object charset) throws IOException {
    return new BufferedWriter(new OutputStreamWriter(out(file, false), charset.toString()));
  }

  public static OutputStream stream(Object file) throws IOException {
    return out(file, false);
  }

  public static OutputStream stream(Object file, Object charset) throws IOException {
    return stream(file);
  }

  private static InputStream in(Object file) throws FileNotFoundException {
    if (pathOf(file).key().equals("/dev/stdin")) return System.in;
    try {
      return Files.newInputStream(pathOf(file));
    } catch (IOException refused) {
      throw notFound(file);
    }
  }

  private static OutputStream out(Object file, boolean appends) throws FileNotFoundException {
    try {
      StandardOpenOption where = appends ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING;
      return Files.newOutputStream(pathOf(file), StandardOpenOption.CREATE, where);
    } catch (IOException refused) {
      throw notFound(file);
    }
  }

  private static DiskPath pathOf(Object file) {
    return DiskPath.named(file instanceof DiskFile named ? named.getPath() : (String) file);
  }

  private static FileNotFoundException notFound(Object file) {
    boolean isFolder = new DiskFile(pathOf(file).toString()).isDirectory();
    return new FileNotFoundException(pathOf(file) + (isFolder ? " (Is a directory)" : " (No such file or directory)"));
  }
}
