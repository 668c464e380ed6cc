package mazegrade.harness;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Decides what javac sees. It is given the required and provided files, and finds the rest by itself on a source path that holds
 * their source root and our Maze. A file from anywhere else is added only when javac has missed something in it.
 */
final class Selection {
  private static final Set<String> JAVA_BASE = Object.class.getModule().getPackages();
  private static final Set<String> JDK_ROOTS = Set.of("java", "javax", "jdk", "org", "com", "sun", "netscape");

  private final List<Outline> outlines;
  private final List<Outline> given = new ArrayList<>();
  private final List<Outline> provided;
  /** The rest, the likeliest first. */
  private final List<Outline> others;
  /** Those of them that javac would find in the source root, by the name of their class. */
  private final Map<String, Outline> inRoot = new LinkedHashMap<>();
  private final Set<String> handedInMazes = new TreeSet<>();
  private final String mazeStub;

  /** `outlines` come nearest first. `mazeStub` is empty when the program gets no Maze. */
  Selection(List<Outline> outlines, int requiredCount, int providedCount, String mazeStub) {
    this.outlines = outlines;
    this.mazeStub = mazeStub;
    given.addAll(outlines.subList(0, requiredCount + providedCount));
    provided = outlines.subList(requiredCount, given.size());
    others = new ArrayList<>(outlines.subList(given.size(), outlines.size()));
    for (Outline file : outlines) if (file.types.contains("Maze")) handedInMazes.add(file.packageName);
    if (!mazeStub.isEmpty()) others.removeIf(other -> other.types.contains("Maze"));
    // Of two files that declare one class, the one named after it is the real one, and the other a backup.
    others.sort(Comparator.comparing(other -> !other.isNamedAfterItsType()));
    for (Outline other : others) {
      if (other.isNamedAfterItsType() && other.root().equals(given.get(0).root())) {
        inRoot.putIfAbsent(other.qualified(other.source.stem()), other);
      }
    }
  }

  List<Source> given() {
    return given.stream().map(outline -> outline.source).toList();
  }

  /** By the name of each file's class. */
  Map<String, Source> sourcePath() {
    Map<String, Source> path = new LinkedHashMap<>();
    inRoot.forEach((name, outline) -> path.put(name, outline.source));
    if (!mazeStub.isEmpty()) {
      for (String home : mazeHomes()) {
        String text = (home.isEmpty() ? "" : "package " + home + ";") + mazeStub;
        path.put(home.isEmpty() ? "Maze" : home + ".Maze", new Source(Source.GENERATED, home + "/Maze.java", text));
      }
    }
    path.keySet().removeAll(declaredIn(given));
    return path;
  }

  /** Adds the files that declare what javac could not find, and says whether there were any. */
  boolean addMissing(List<Diagnostic<? extends JavaFileObject>> errors) {
    int before = given.size();
    for (Diagnostic<? extends JavaFileObject> error : errors) {
      boolean isPackage = error.getCode().contains("doesnt.exist");
      if (!isPackage && !error.getCode().contains("cant.resolve")) continue;
      if (!(error.getSource() instanceof Source source) || source.index == Source.GENERATED) continue;
      Outline user = outlines.get(source.index);
      List<String> words = source.wordsAt(error);
      List<Outline> candidates = new ArrayList<>(others);
      candidates.sort(Comparator.comparing(other -> !other.root().equals(user.root())));
      for (Outline other : candidates) {
        boolean isInPackage = isPackage && !other.packageName.isEmpty() && String.join(".", words).contains(other.packageName);
        // In "a.b.c", a missing symbol is the last word, and a missing package may really be a class in any of them.
        List<String> missed = isPackage ? words : words.subList(Math.max(0, words.size() - 1), words.size());
        for (String type : other.types) {
          if ((isInPackage || missed.contains(type)) && supplies(other, type, user, given)) given.add(other);
        }
      }
    }
    return given.size() > before;
  }

  /** The last resort, for a program that is meant for a class of its own that the JDK has too: all that it names. */
  boolean addAllNamed() {
    List<Outline> named = reachedThrough(others);
    if (reachedThrough(inRoot.values()).containsAll(named)) return false;
    given.clear();
    given.addAll(named);
    return true;
  }

  /** javac is much quicker when it need not open the JDK's other modules. */
  boolean needsOnlyJavaBase() {
    for (Outline outline : reachedThrough(inRoot.values())) {
      for (String qualifier : outline.qualifiers) {
        boolean isJdkPackage = JDK_ROOTS.contains(qualifier.split("\\.")[0]) && qualifier.equals(qualifier.toLowerCase());
        if (isJdkPackage && !qualifier.equals("java") && !JAVA_BASE.contains(qualifier)) return false;
      }
    }
    return true;
  }

  /** The given files, and those of `pool` that they name, directly or not. That is at least what javac will read. */
  private List<Outline> reachedThrough(Iterable<Outline> pool) {
    List<Outline> reached = new ArrayList<>(given);
    for (int index = 0; index < reached.size(); index++) {
      for (Outline other : pool) {
        for (String type : other.types) if (supplies(other, type, reached.get(index), reached)) reached.add(other);
      }
    }
    return reached;
  }

  /** Maze goes wherever a file looks for it: where it is imported from, or was handed in, or else beside that file. */
  private Set<String> mazeHomes() {
    List<Outline> users = reachedThrough(inRoot.values());
    Set<String> homes = new TreeSet<>(handedInMazes);
    for (Outline user : users) homes.addAll(user.mazeQualifiers);
    // The instructor's package has the first claim, so that a student who imports it gets the same Maze.
    users.sort(Comparator.comparing(user -> !provided.contains(user) || user.packageName.isEmpty()));
    Set<String> used = new TreeSet<>();
    for (Outline user : users) {
      if (!user.names.contains("Maze")) continue;
      if (homes.stream().noneMatch(home -> user.mayUse(home, "Maze"))) homes.add(user.packageName);
      for (String home : homes) if (user.mayUse(home, "Maze")) used.add(home);
    }
    return used;
  }

  private static boolean supplies(Outline other, String type, Outline user, List<Outline> chosen) {
    return user.mayUse(other.packageName, type) && !declaredIn(chosen).contains(other.qualified(type));
  }

  private static Set<String> declaredIn(List<Outline> files) {
    Set<String> declared = new HashSet<>();
    for (Outline file : files) for (String type : file.types) declared.add(file.qualified(type));
    return declared;
  }
}
