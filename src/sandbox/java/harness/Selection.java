package mazegrade.harness;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;

/** Picks what to compile: the required files, whatever they use, and our Maze in place of any that was handed in. */
final class Selection {
  private static final Set<String> JAVA_BASE = Object.class.getModule().getPackages();
  private static final Set<String> JDK_ROOTS = Set.of("java", "javax", "jdk", "org", "com", "sun", "netscape");

  private final List<Outline> chosen = new ArrayList<>();
  private final List<Source> stubs = new ArrayList<>();
  private final Set<String> declared = new HashSet<>();

  /** `files` come nearest first. `mazeStub` is empty when the program gets no Maze. */
  Selection(JavaCompiler javac, JavaFileManager jdk, List<Source> files, int requiredCount, String mazeStub) {
    List<Outline> outlines = outline(javac, jdk, files);
    List<Outline> others = new ArrayList<>(outlines.subList(requiredCount, outlines.size()));
    Set<String> mazePackages = new TreeSet<>();
    for (Outline other : others) if (other.types.contains("Maze")) mazePackages.add(other.packageName);
    if (!mazeStub.isEmpty()) others.removeIf(other -> other.types.contains("Maze"));
    // Of two files that declare one class, the one named after it is the real one, and the other a backup.
    others.sort(Comparator.comparing(other -> !isNamedAfterItsType(other)));

    outlines.subList(0, requiredCount).forEach(this::choose);
    for (int index = 0; index < chosen.size(); index++) {
      Outline user = chosen.get(index);
      for (Outline other : others) if (supplies(other, user)) choose(other);
    }
    if (!mazeStub.isEmpty()) addStubs(mazePackages, mazeStub);
  }

  List<Source> sources() {
    List<Source> sources = new ArrayList<>();
    for (Outline outline : chosen) sources.add(outline.source);
    sources.addAll(stubs);
    return sources;
  }

  /** javac is much quicker when it need not open the JDK's other modules. */
  boolean needsOnlyJavaBase() {
    for (Outline outline : chosen) {
      for (String qualifier : outline.qualifiers) {
        boolean isJdkPackage = JDK_ROOTS.contains(qualifier.split("\\.")[0]) && qualifier.equals(qualifier.toLowerCase());
        if (isJdkPackage && !qualifier.equals("java") && !JAVA_BASE.contains(qualifier)) return false;
      }
    }
    return true;
  }

  private void choose(Outline outline) {
    chosen.add(outline);
    for (String type : outline.types) declared.add(outline.packageName + "." + type);
  }

  private boolean supplies(Outline other, Outline user) {
    for (String type : other.types) {
      if (user.mayUse(other.packageName, type) && !declared.contains(other.packageName + "." + type)) return true;
    }
    return false;
  }

  /** Maze goes wherever the program looks for it: where it is imported from, where it was handed in, or beside its users. */
  private void addStubs(Set<String> handedIn, String mazeStub) {
    Set<String> homes = new TreeSet<>();
    Set<String> users = new TreeSet<>();
    for (Outline user : chosen) {
      if (user.names.contains("Maze")) users.add(user.packageName);
      homes.addAll(user.mazeQualifiers);
      for (String name : handedIn) if (user.mayUse(name, "Maze")) homes.add(name);
    }
    for (String name : homes.isEmpty() ? users : homes) {
      if (declared.contains(name + ".Maze")) continue;
      String header = name.isEmpty() ? "" : "package " + name + ";";
      stubs.add(new Source(Source.GENERATED, name + "/Maze.java", header + mazeStub));
    }
  }

  private static boolean isNamedAfterItsType(Outline outline) {
    return outline.types.stream().anyMatch(type -> outline.source.isNameCompatible(type, Source.Kind.SOURCE));
  }

  private static List<Outline> outline(JavaCompiler javac, JavaFileManager jdk, List<Source> files) {
    JavacTask task = (JavacTask) javac.getTask(Source.NOWHERE, jdk, ignored -> {}, List.of("-proc:none"), null, files);
    List<Outline> outlines = new ArrayList<>();
    try {
      for (CompilationUnitTree unit : task.parse()) outlines.add(new Outline(files.get(outlines.size()), unit));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return outlines;
  }
}
