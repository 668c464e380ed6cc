package mazegrade.harness;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** One student's JVM. It is sent their classes, and then runs them as often as it is asked. */
public final class Runner implements Runnable {
  /** Room for the deepest recursion that Guard allows. Only what is used takes memory. */
  private static final long STACK_BYTES = 64L << 20;
  private static final int MAX_FRAMES = 10;

  static StudentLoader loader;
  /** Null for a program that gets no maze. */
  static String mazeName;
  /** Given up when memory runs out, so that there is enough to say so. */
  private static byte[] reserve;

  private final String mainClass;
  private final String[] arguments;

  private Runner(String mainClass, String[] arguments) {
    this.mainClass = mainClass;
    this.arguments = arguments;
  }

  public static void main(String[] unused) throws InterruptedException {
    Wire.writeLine(new StringBuilder("\"ready\""));
    byte[][] program = Wire.readFrame();
    Map<String, StudentLoader.Compiled> classes = new HashMap<>();
    for (int index = 1; index < program.length; index += 3) {
      classes.put(Wire.text(program[index]), new StudentLoader.Compiled(program[index + 1], Wire.number(program[index + 2])));
    }
    while (true) {
      // The fields come in the order of packetOf in executable.ts.
      Iterator<byte[]> request = List.of(Wire.readFrame()).iterator();
      if (reserve == null) reserve = new byte[512 << 10];
      loader = new StudentLoader(classes);
      Channel.reset();
      long fuel = Wire.count(request.next());
      Guard.reset(fuel, Wire.count(request.next()));
      Work.reset(Wire.count(request.next()));
      Streams.install(Wire.number(request.next()), Wire.number(request.next()));
      Chance.reset(Wire.number(request.next()));
      Time.reset(Wire.count(request.next()), fuel);
      Settings.reset();
      String[] arguments = new String[Wire.number(request.next())];
      for (int index = 0; index < arguments.length; index++) arguments[index] = Wire.text(request.next());
      mazeName = Boolean.parseBoolean(Wire.text(request.next())) ? arguments[0] : null;
      Disk.reset(Wire.count(request.next()));
      while (request.hasNext()) Disk.give(Wire.text(request.next()), request.next());
      Thread student = new Thread(null, new Runner(Wire.text(program[0]), arguments), "main", STACK_BYTES);
      student.start();
      Wire.waitFor(student);
      Wire.writeLine(new StringBuilder("\"ready\""));
    }
  }

  @Override
  public void run() {
    try {
      Throwable thrown;
      try {
        String ending = start() ? "returned" : "no-entry";
        Guard.site = 0;
        throw Channel.finish(ending);
      } catch (Throwable failure) {
        thrown = failure;
      }
      if (!Guard.isOver) report(thrown);
    } catch (Guard.Over over) {
      // The referee has heard how the run ended.
    }
  }

  private boolean start() throws ReflectiveOperationException {
    Class<?> type;
    try {
      type = loader.loadClass(mainClass);
    } catch (ClassNotFoundException missing) {
      return false;
    }
    Method main = findMain(type);
    if (main == null) return false;
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments});
    return true;
  }

  private static Method findMain(Class<?> type) {
    // From Java 25, main need not be public or static, nor take arguments.
    if (Boolean.getBoolean("mazegrade.anyMain")) {
      Method found = null;
      for (Method method : type.getDeclaredMethods()) {
        if (!method.getName().equals("main") || Modifier.isPrivate(method.getModifiers())) continue;
        if (method.getParameterCount() == 0) found = method;
        if (method.getParameterCount() == 1 && method.getParameterTypes()[0] == String[].class) return method;
      }
      if (found != null) return found;
    }
    try {
      Method main = type.getMethod("main", String[].class);
      return Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class ? main : null;
    } catch (NoSuchMethodException missing) {
      return null;
    }
  }

  private static void report(Throwable thrown) {
    reserve = null;
    if (thrown.getClass() == InvocationTargetException.class) thrown = thrown.getCause();
    if (thrown.getClass() == ExceptionInInitializerError.class && thrown.getCause() != null) thrown = thrown.getCause();
    Wire.haltIfHostIsShort(thrown);
    if (thrown instanceof OutOfMemoryError) throw Channel.finish("limit", "memory");
    if (thrown instanceof StackOverflowError) throw Channel.finish("limit", "depth");
    // The class file check made this class, so a fault in it is ours: ending with no word makes the grader say so.
    if (thrown instanceof VerifyError || thrown instanceof ClassFormatError) {
      if (thrown.getStackTrace().length == 0 || loader.siteOf(thrown.getStackTrace()[0]) == 0) return;
    }
    // The program compiled, so what cannot be linked is missing from this JDK or from our stand-ins.
    if (thrown instanceof UnsatisfiedLinkError || thrown instanceof NoSuchMethodError) {
      throw Channel.finish("forbidden", "a part of Java that is missing here");
    }
    List<Object> fields = new ArrayList<>(List.of(thrown.getClass().getSimpleName()));
    int site = Guard.site;
    try {
      // An exception class of the student's own can override these, and fail again.
      String message = thrown.getMessage();
      if (message != null) fields.set(0, fields.get(0) + ": " + message);
      for (StackTraceElement frame : thrown.getStackTrace()) {
        if (loader.siteOf(frame) != 0 && fields.size() <= MAX_FRAMES) fields.add(loader.siteOf(frame));
      }
    } catch (Throwable again) {
      if (Guard.isOver) return;
    }
    Guard.site = site;
    throw Channel.finish("crashed", fields.toArray());
  }
}
