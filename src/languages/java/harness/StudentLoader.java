package mazegrade.harness;

import java.util.Map;

/** Loads one student's classes. Each run has a new one, so no static field outlives a maze. */
final class StudentLoader extends ClassLoader {
  /** `firstSite` is the packed site of line 0 of the class's file, or -1 for the generated Maze and the instructor's files. */
  record Compiled(byte[] bytes, int firstSite) {}

  private final Map<String, Compiled> classes;

  StudentLoader(Map<String, Compiled> classes) {
    super(StudentLoader.class.getClassLoader());
    this.classes = classes;
  }

  /** The student's classes come first: the check took a name of theirs to mean their class, never the JDK's. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Compiled compiled = classes.get(name);
    if (compiled == null) return super.loadClass(name, resolve);
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : defineClass(name, compiled.bytes(), 0, compiled.bytes().length);
  }

  boolean isStudents(String className) {
    Compiled compiled = classes.get(className);
    return compiled != null && compiled.firstSite() >= 0;
  }

  /** The packed site of a stack frame, or 0 when the frame is not the student's. */
  int siteOf(StackTraceElement frame) {
    if (!isStudents(frame.getClassName()) || frame.getLineNumber() < 1) return 0;
    return classes.get(frame.getClassName()).firstSite() + frame.getLineNumber();
  }
}
