package mazegrade.harness;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Gives javac its source path, and catches the class files that it writes. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  final Map<String, ClassFile> classes = new TreeMap<>();
  private final Map<Source, String> classNames = new HashMap<>();
  private final Map<String, List<JavaFileObject>> byPackage = new HashMap<>();

  static final class ClassFile extends SimpleJavaFileObject {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final Source source;

    ClassFile(Source source) {
      super(URI.create("memory:/class"), Kind.CLASS);
      this.source = source;
    }

    @Override
    public OutputStream openOutputStream() {
      return bytes;
    }
  }

  MemoryFiles(JavaFileManager jdk, Map<String, Source> sourcePath) {
    super(jdk);
    sourcePath.forEach((name, source) -> {
      classNames.put(source, name);
      String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
      byPackage.computeIfAbsent(packageName, unused -> new ArrayList<>()).add(source);
    });
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    if (location == StandardLocation.SOURCE_PATH) return byPackage.getOrDefault(packageName, List.of());
    return super.list(location, packageName, kinds, recurse);
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Source source ? classNames.get(source) : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject from) {
    ClassFile file = new ClassFile((Source) from);
    classes.put(name, file);
    return file;
  }

  /** Without this, javac would take every source for one outside its module. */
  @Override
  public boolean contains(Location location, FileObject file) {
    return true;
  }
}
