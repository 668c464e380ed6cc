package mazegrade.harness;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;

/**
 * The JDK's classes as one release of Java has them, and our harness, read once for a whole class of students. Under
 * --release, javac opens and indexes them again for each program. No file of a student's ever passes through here.
 */
final class ReleaseFiles extends ForwardingJavaFileManager<JavaFileManager> {
  private static final String PLATFORM = "com.sun.tools.javac.platform.";

  private final JavaFileManager release;
  private final Map<List<Object>, List<JavaFileObject>> listings = new HashMap<>();
  private final Map<List<Object>, JavaFileObject> named = new HashMap<>();

  private ReleaseFiles(JavaFileManager usual, JavaFileManager release) {
    super(usual);
    this.release = release;
  }

  /** Null where this javac keeps its releases in another way, since the way is not part of its public face. */
  static ReleaseFiles open(String release, JavaFileManager usual) {
    try {
      Object platform = Class.forName(PLATFORM + "PlatformUtils").getMethod("lookupPlatformDescription", String.class).invoke(null, release);
      Object files = Class.forName(PLATFORM + "PlatformDescription").getMethod("getFileManager").invoke(platform);
      return new ReleaseFiles(usual, (JavaFileManager) files);
    } catch (ReflectiveOperationException | RuntimeException unknown) {
      return null;
    }
  }

  private static final class KnownFile extends ForwardingJavaFileObject<JavaFileObject> {
    final String className;
    private byte[] bytes;

    KnownFile(JavaFileObject file, String className) {
      super(file);
      this.className = className;
    }

    @Override
    public InputStream openInputStream() throws IOException {
      if (bytes == null) {
        try (InputStream stream = super.openInputStream()) {
          bytes = stream.readAllBytes();
        }
      }
      return new ByteArrayInputStream(bytes);
    }
  }

  private JavaFileManager owner(Location location) {
    return release.hasLocation(location) ? release : fileManager;
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    List<Object> key = List.of(location, packageName, Set.copyOf(kinds), recurse);
    List<JavaFileObject> files = listings.get(key);
    if (files != null) return files;
    files = new ArrayList<>();
    for (JavaFileObject file : owner(location).list(location, packageName, kinds, recurse)) {
      files.add(new KnownFile(file, owner(location).inferBinaryName(location, file)));
    }
    listings.put(key, files);
    return files;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof KnownFile known ? known.className : owner(location).inferBinaryName(location, file);
  }

  @Override
  public boolean hasLocation(Location location) {
    return owner(location).hasLocation(location);
  }

  @Override
  public JavaFileObject getJavaFileForInput(Location location, String name, JavaFileObject.Kind kind) throws IOException {
    // This is how javac reads the description of each of the JDK's modules.
    List<Object> key = List.of(location, name, kind);
    if (!named.containsKey(key)) {
      JavaFileObject file = owner(location).getJavaFileForInput(location, name, kind);
      named.put(key, file == null ? null : new KnownFile(file, name));
    }
    return named.get(key);
  }

  @Override
  public Iterable<Set<Location>> listLocationsForModules(Location location) throws IOException {
    return owner(location).listLocationsForModules(location);
  }

  @Override
  public Location getLocationForModule(Location location, String name) throws IOException {
    return owner(location).getLocationForModule(location, name);
  }

  @Override
  public String inferModuleName(Location location) throws IOException {
    return owner(location).inferModuleName(location);
  }
}
