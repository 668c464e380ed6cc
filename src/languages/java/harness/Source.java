package mazegrade.harness;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.SimpleJavaFileObject;

/** A source file held in memory. */
final class Source extends SimpleJavaFileObject {
  static final int GENERATED = -1;

  /** Its place in the request, or GENERATED. */
  final int index;
  final String path;
  private final String text;

  Source(int index, String path, String text) {
    super(uriOf(path), Kind.SOURCE);
    this.index = index;
    this.path = path;
    this.text = text;
  }

  /** javac takes the file name for stack traces from here. */
  private static URI uriOf(String path) {
    try {
      return new URI("memory", null, "/files/" + path.replace("%", "%25"), null);
    } catch (URISyntaxException odd) {
      return URI.create("memory:/Source.java");
    }
  }

  String stem() {
    return path.substring(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
  }

  /** The names in the stretch of code that an error marks. */
  List<String> wordsAt(Diagnostic<?> error) {
    int start = (int) Math.max(0, error.getStartPosition());
    int end = (int) Math.min(text.length(), Math.max(start, error.getEndPosition()));
    return List.of(text.substring(start, end).split("[^\\p{javaJavaIdentifierPart}]+"));
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  @Override
  public String getName() {
    return path;
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return kind == Kind.SOURCE && ("/" + path).endsWith("/" + simpleName + ".java");
  }
}
