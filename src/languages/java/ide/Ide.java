import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;

/** A run of the program by itself. It prints and shows each move, and goes on after a mistake. */
final class Ide implements Referee.Host {
    private static volatile Throwable crash;
    private static String command = System.getProperty("sun.java.command", "");

    private final Map<String, String> test;
    private Window window;
    private boolean isOver;

    private Ide(Map<String, String> test) { this.test = test; }

    /** Java loads Maze before it looks at args[0], so a program that was given no argument can be started again with one. */
    static void prepare() {
        if (Referee.current != null) return;
        Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> {
            StackTraceElement[] frames = error.getStackTrace();
            boolean lacksArgument = Referee.current == null && error instanceof ArrayIndexOutOfBoundsException
                && frames.length > 0;
            crash = lacksArgument ? startAgain(frames[frames.length - 1].getClassName(), error) : error;
            if (crash != null) crash.printStackTrace();
        });
    }

    private static Throwable startAgain(String mainClass, Throwable error) {
        String maze = Assignment.TESTS.get(0).get("maze");
        try {
            java.lang.reflect.Method main = Class.forName(mainClass).getDeclaredMethod("main", String[].class);
            main.setAccessible(true);
            System.err.println("No maze was given as the program's argument, so this is " + maze + ". "
                + Assignment.WORLD.get("check") + " tries them all.");
            command += " " + maze;
            main.invoke(null, (Object) new String[] {maze});
            return null;
        } catch (InvocationTargetException failure) {
            return failure.getCause();
        } catch (ReflectiveOperationException | RuntimeException noMain) {
            return error;
        }
    }

    static void start(String fileName) {
        if (fileName != null && !command.isEmpty() && !command.contains(fileName)) {
            System.err.println("Warning: your program chose the maze \"" + fileName
                + "\" itself. Each test names its own in args[0], and fails a program that opens another.");
        }
        Ide ide;
        try {
            ide = new Ide(fileName == null ? Assignment.TESTS.get(0) : MazeFile.read(new File(fileName)));
        } catch (IOException flaw) {
            System.err.println("Error: " + flaw.getMessage());
            System.exit(1);
            return;
        }
        ide.window = Window.open(ide.test.get("maze"), new Referee(ide.test, ide).board);
        Thread program = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> ide.finishUnlessCutShort(program)));
        // An open window keeps Java running after the program has ended.
        Thread waiter = new Thread(() -> {
            while (program.isAlive()) Window.pause(20);
            ide.finish(crash == null ? null : Referee.crash(crash), crash);
        });
        waiter.setDaemon(true);
        waiter.start();
    }

    /** A program that was stopped from outside, as by closing the window, has not had its chance. */
    private void finishUnlessCutShort(Thread program) {
        boolean hasEnded = !program.isAlive();
        for (StackTraceElement frame : program.getStackTrace()) hasEnded |= frame.getMethodName().equals("exit");
        if (hasEnded) finish(crash == null ? null : Referee.crash(crash), crash);
    }

    private synchronized void finish(String reason, Throwable where) {
        if (isOver) return;
        isOver = true;
        if (Referee.current.verdict(reason, where) != null) return;
        if (test.containsKey("id")) announce((Referee.labelOf(test) + " " + test.get("id") + "  " + test.get("title") + "\n"
            + Referee.noteOn(test)).trim());
        else announce("No mistake was seen. This maze is in no test, so the route and the number of moves were not checked.");
    }

    private void announce(String text) {
        System.out.flush();
        System.err.println("\n" + text);
        if (window != null) window.say(text);
    }

    @Override
    public boolean accepts(String mazeName) { return true; }

    @Override
    public void tell(String step) {
        System.out.println(step);
        if (window != null) window.showMove();
    }

    @Override
    public void mistake(String text) { announce("FAIL " + test.getOrDefault("id", test.get("maze")) + "  " + text); }

    @Override
    public void stop(String reason, Throwable where) {
        finish(reason, where);
        // The student closes the window when they have seen enough.
        while (window != null) Window.pause(1000);
        System.exit(reason == null ? 0 : 1);
    }
}
