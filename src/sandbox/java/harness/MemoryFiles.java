package mazegrade.harness;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** Catches the class files that javac writes. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  final Map<String, ClassFile> classes = new TreeMap<>();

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

  MemoryFiles(JavaFileManager jdk) {
    super(jdk);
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
