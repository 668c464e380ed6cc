package mazegrade.harness;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Keeps javac warm between students. It works in memory, and never loads or runs a class that it compiled. Each program
 * gets a new compiler, with its own table of symbols, so that no class of one student's can be seen by the next.
 */
public final class CompileServer implements Runnable {
  private static final long STACK_BYTES = 32L << 20;
  private static final int MAX_PROBLEMS = 20;
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager JDK = JAVAC.getStandardFileManager(null, Locale.ROOT, null);
  private static final Map<String, ReleaseFiles> RELEASES = new HashMap<>();
  private static final Map<List<CharSequence>, byte[]> MAZES = new HashMap<>();

  private final byte[][] request;
  private StringBuilder answer;

  private CompileServer(byte[][] request) {
    this.request = request;
  }

  public static void main(String[] unused) throws InterruptedException, IOException {
    // The generated Maze needs Channel. Students see the harness too, but the class check denies them all of it.
    JDK.setLocation(StandardLocation.CLASS_PATH, List.of(new File(System.getProperty("java.class.path"))));
    JDK.setLocation(StandardLocation.SOURCE_PATH, List.of());
    Wire.writeLine(new StringBuilder("\"ready\""));
    while (true) {
      CompileServer job = new CompileServer(Wire.readFrame());
      Thread compiler = new Thread(null, job, "compiler", STACK_BYTES);
      compiler.start();
      Wire.waitFor(compiler);
      if (job.answer == null) System.exit(1);
      Wire.writeLine(job.answer);
    }
  }

  @Override
  public void run() {
    try {
      answer = compile();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    } catch (RuntimeException | VirtualMachineError failure) {
      Throwable cause = causeOf(failure);
      Wire.haltIfHostIsShort(cause);
      if (!(cause instanceof StackOverflowError || cause instanceof OutOfMemoryError)) throw failure;
      answer = new StringBuilder("{\"kind\":\"too-big\"}");
    }
  }

  static Throwable causeOf(Throwable failure) {
    return failure.getCause() == null ? failure : causeOf(failure.getCause());
  }

  private record Attempt(MemoryFiles output, List<Diagnostic<? extends JavaFileObject>> errors) {}

  /** The request is the release, the Maze stub or nothing, the counts of required and provided files, then each path and text. */
  private StringBuilder compile() throws IOException {
    List<Source> files = new ArrayList<>();
    for (int index = 4; index < request.length; index += 2) {
      files.add(new Source(files.size(), Wire.text(request[index]), Wire.text(request[index + 1])));
    }
    Selection selection =
        new Selection(Outline.of(files, JAVAC, JDK), Wire.number(request[2]), Wire.number(request[3]), Wire.text(request[1]));
    Attempt attempt = attempt(selection);
    while (selection.addMissing(attempt.errors)) attempt = attempt(selection);
    if (attempt.errors.isEmpty()) return compiled(attempt.output);
    Attempt last = selection.addAllNamed() ? attempt(selection) : attempt;
    return last.errors.isEmpty() ? compiled(last.output) : rejected(attempt.errors);
  }

  private Attempt attempt(Selection selection) {
    Map<String, Source> sourcePath = selection.sourcePath();
    Map<String, byte[]> mazes = new HashMap<>();
    sourcePath.forEach((name, source) -> {
      byte[] maze = source.index == Source.GENERATED ? compiledMaze(name, source) : null;
      if (maze != null) mazes.put(name, maze);
    });
    sourcePath.keySet().removeAll(mazes.keySet());
    return attempt(selection.given(), sourcePath, mazes, selection.needsOnlyJavaBase());
  }

  /** Our Maze is compiled alone, once for each package that it goes into. This is null for a package that it cannot go into. */
  private byte[] compiledMaze(String name, Source maze) {
    return MAZES.computeIfAbsent(List.of(Wire.text(request[0]), maze.getCharContent(true)), unused -> {
      Attempt alone = attempt(List.of(maze), Map.of(), Map.of(), true);
      return alone.errors.isEmpty() ? alone.output.classes.get(name).bytes.toByteArray() : null;
    });
  }

  private Attempt attempt(List<Source> given, Map<String, Source> sourcePath, Map<String, byte[]> mazes, boolean needsOnlyJavaBase) {
    String release = Wire.text(request[0]);
    ReleaseFiles known = RELEASES.computeIfAbsent(release, unused -> ReleaseFiles.open(release, JDK));
    List<String> options = new ArrayList<>(known == null ? List.of("--release", release) : List.of("-source", release, "-target", release));
    options.addAll(List.of("-proc:none", "-g", "-nowarn"));
    // Joining strings through invokedynamic would cost each JVM tens of milliseconds to set up.
    options.addAll(List.of("-Xlint:none", "-implicit:class", "-XDstringConcat=inline"));
    if (needsOnlyJavaBase && Wire.number(request[0]) > 8) options.addAll(List.of("--limit-modules", "java.base"));

    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    MemoryFiles output = new MemoryFiles(known == null ? JDK : known, sourcePath, mazes);
    StringWriter crash = new StringWriter();
    boolean isCompiled = JAVAC.getTask(crash, output, diagnostics, options, null, given).call();
    List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>(diagnostics.getDiagnostics());
    errors.removeIf(diagnostic -> diagnostic.getKind() != Diagnostic.Kind.ERROR);
    if (isCompiled || !errors.isEmpty()) return new Attempt(output, errors);
    // javac swallows what was thrown inside it, and only prints it.
    String printed = crash.toString();
    if (printed.contains("StackOverflowError")) throw new StackOverflowError();
    if (printed.contains("Java heap space")) throw new OutOfMemoryError();
    throw new IllegalStateException(printed);
  }

  private static StringBuilder compiled(MemoryFiles output) {
    StringBuilder json = new StringBuilder("{\"kind\":\"compiled\",\"classes\":[");
    String separator = "";
    for (Map.Entry<String, MemoryFiles.ClassFile> entry : output.classes.entrySet()) {
      Wire.quote(json.append(separator).append("{\"name\":"), entry.getKey());
      json.append(",\"file\":").append(entry.getValue().sourceIndex).append(",\"base64\":\"");
      json.append(Base64.getEncoder().encodeToString(entry.getValue().bytes.toByteArray())).append("\"}");
      separator = ",";
    }
    return json.append("]}");
  }

  private static StringBuilder rejected(List<Diagnostic<? extends JavaFileObject>> errors) {
    List<String> problems = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> diagnostic : errors.subList(0, Math.min(errors.size(), MAX_PROBLEMS))) {
      StringBuilder json = Wire.quote(new StringBuilder("{\"message\":"), diagnostic.getMessage(Locale.ROOT));
      json.append(",\"file\":").append(diagnostic.getSource() instanceof Source source ? source.index : -1);
      problems.add(json.append(",\"offset\":").append(diagnostic.getPosition()).append('}').toString());
    }
    return new StringBuilder("{\"kind\":\"rejected\",\"problems\":[").append(String.join(",", problems)).append("]}");
  }
}
