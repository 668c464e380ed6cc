package mazegrade.harness;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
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

/** Gives javac its source path and our Maze, and catches the class files that it writes. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  final Map<String, ClassFile> classes = new TreeMap<>();
  private final Map<JavaFileObject, String> classNames = new HashMap<>();
  private final Map<List<Object>, List<JavaFileObject>> byPlace = new HashMap<>();

  static final class ClassFile extends SimpleJavaFileObject {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    final int sourceIndex;

    ClassFile(int sourceIndex) {
      super(URI.create("memory:/class"), Kind.CLASS);
      this.sourceIndex = sourceIndex;
    }

    @Override
    public OutputStream openOutputStream() {
      return bytes;
    }
  }

  /** `mazes` are compiled already. One that the program turns out to use is added to `classes`. */
  MemoryFiles(JavaFileManager jdk, Map<String, Source> sourcePath, Map<String, byte[]> mazes) {
    super(jdk);
    sourcePath.forEach((name, source) -> offer(StandardLocation.SOURCE_PATH, name, source));
    mazes.forEach((name, bytes) -> offer(StandardLocation.CLASS_PATH, name, new SimpleJavaFileObject(URI.create("memory:/Maze.class"), JavaFileObject.Kind.CLASS) {
      @Override
      public InputStream openInputStream() {
        classes.put(name, new ClassFile(Source.GENERATED));
        classes.get(name).bytes.writeBytes(bytes);
        return new ByteArrayInputStream(bytes);
      }
    }));
  }

  private void offer(Location location, String className, JavaFileObject file) {
    classNames.put(file, className);
    String packageName = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    byPlace.computeIfAbsent(List.of(location, packageName), unused -> new ArrayList<>()).add(file);
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    List<JavaFileObject> files = new ArrayList<>(byPlace.getOrDefault(List.of(location, packageName), List.of()));
    if (location != StandardLocation.SOURCE_PATH) super.list(location, packageName, kinds, recurse).forEach(files::add);
    return files;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return classNames.containsKey(file) ? classNames.get(file) : super.inferBinaryName(location, file);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject from) {
    ClassFile file = new ClassFile(((Source) from).index);
    classes.put(name, file);
    return file;
  }

  /** Without this, javac would take every source for one outside its module. */
  @Override
  public boolean contains(Location location, FileObject file) {
    return true;
  }
}
