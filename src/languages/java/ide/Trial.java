import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The run on one maze, in a Java that ends as soon as the verdict is known. */
final class Trial implements Referee.Host {
    private static final int TICK_MS = 20;
    private static final int MAX_SLEEP_MS = 15_000;

    private final Map<String, String> test;
    private final Path verdictFile;
    private final Referee referee;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    // ONLY answer
    private final ByteArrayOutputStream answer = new ByteArrayOutputStream();
    private Throwable lastPrint;
    private boolean isReadingAnswer;
    // END
    /** It is given up when memory runs out, so that there is enough to say so. */
    byte[] reserve = new byte[4 << 20];

    Trial(Map<String, String> test, Path verdictFile) {
        this.test = test;
        this.verdictFile = verdictFile;
        referee = new Referee(test, this);
    }

    void run() throws IOException, InterruptedException {
        System.setOut(new PrintStream(capture(true), true, "UTF-8"));
        System.setErr(new PrintStream(capture(false), true, "UTF-8"));
        System.setIn(input());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(null, null)));
        Thread program = new Thread(null, this::startProgram, "main", 64L << 20);
        program.start();
        int seconds = Assignment.number(test, "seconds");
        long busyMs = 0;
        long sleptMs = 0;
        for (int progress = 0; busyMs < seconds * 1000L && sleptMs < MAX_SLEEP_MS; Thread.sleep(TICK_MS)) {
            if (program.getState() == Thread.State.RUNNABLE) busyMs += TICK_MS;
            else sleptMs += TICK_MS;
            if (referee.progress() > progress) busyMs = sleptMs = 0;
            progress = referee.progress();
        }
        Throwable where = new Throwable();
        where.setStackTrace(program.getStackTrace());
        if (sleptMs >= MAX_SLEEP_MS) {
            end("REVIEW", "Your program slept for " + MAX_SLEEP_MS / 1000
                + " seconds, and was stopped. The grader skips pauses, so take them out to get a verdict here.\n"
                + Referee.linesOf(where));
        }
        stop("Your program did not end, and was stopped after " + seconds
            + " seconds in which it got nowhere.\nLook for a loop whose condition never becomes false.", where);
    }

    private void startProgram() {
        try {
            Method main = findMain();
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.setAccessible(true);
            main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {Assignment.list(test, "args")});
            stop(null, null);
        } catch (Throwable thrown) {
            reserve = null;
            Throwable error = thrown;
            while ((error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)
                    && error.getCause() != null) {
                error = error.getCause();
            }
            if (error.getClass().getName().equals("java.awt.HeadlessException")) {
                end("REVIEW", "Your program opens a window, so only the grader can tell.\n");
            }
            stop(Referee.crash(error), error);
        }
    }

    /** An IDE puts all files into the package that they are dropped in, this one too. */
    private Method findMain() {
        String name = Assignment.WORLD.get("main");
        boolean isAnyMain = Assignment.WORLD.containsKey("anyMain");
        for (String qualified : Arrays.asList(Check.class.getName().replaceFirst("\\w+$", "") + name.replaceFirst(".*\\.", ""),
            name)) {
            try {
                Class<?> type = Class.forName(qualified, false, Check.class.getClassLoader());
                for (Method method : isAnyMain ? type.getDeclaredMethods() : type.getMethods()) {
                    boolean takesArguments = Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
                    boolean fits = isAnyMain ? takesArguments || method.getParameterCount() == 0
                        : takesArguments && Modifier.isStatic(method.getModifiers());
                    if (fits && method.getName().equals("main")) return method;
                }
                end("FAIL", "Your program has no place to start. " + name
                    + " needs the method public static void main(String[] args).\n");
            } catch (ClassNotFoundException | NoClassDefFoundError missing) {
                // It may be under the other name.
            }
        }
        end("FAIL", "There is no class " + name + ". Keep your program beside this file, as " + name.replaceFirst(".*\\.", "")
            + ".java, and compile it too.\n");
        return null;
    }

    private OutputStream capture(boolean isAnswer) {
        return new OutputStream() {
            @Override
            public void write(int one) { write(new byte[] {(byte) one}, 0, 1); }

            @Override
            public void write(byte[] bytes, int from, int length) {
                if (printed.size() > 1 << 20) printed.reset();
                printed.write(bytes, from, length);
                // ONLY answer
                if (!isAnswer || answer.size() > 1 << 20) return;
                answer.write(bytes, from, length);
                if (length > 0 && bytes[from] > ' ') lastPrint = new Throwable();
                // END
            }
        };
    }

    private ByteArrayInputStream input() {
        return new ByteArrayInputStream(test.getOrDefault("input", "").getBytes(StandardCharsets.UTF_8)) {
            @Override
            public synchronized int read() { return checked(super.read()); }

            @Override
            public synchronized int read(byte[] bytes, int from, int length) {
                // One line at a time, as if it were typed, so that a second Scanner finds the next.
                int end = pos;
                while (end < count && buf[end] != '\n') end++;
                return checked(super.read(bytes, from, Math.min(length, end + 1 - pos)));
            }

            @Override
            public int available() { return 0; }

            private int checked(int result) {
                if (result < 0 && !test.containsKey("inputEnds")) {
                    stop("Your program waited for input that never comes.\nNobody types while a program is graded, so remove any question or pause.\n" + Assignment.WORLD.get("reading"), new Throwable());
                }
                return result;
            }
        };
    }

    @Override
    public boolean accepts(String mazeName) { return mazeName.equals(test.get("maze")); }

    @Override
    public void tell(String step) {}

    @Override
    public void mistake(String text) { end("FAIL", text); }

    @Override
    public synchronized void stop(String reason, Throwable where) {
        // ONLY answer
        if (!isReadingAnswer) walkAnswer(reason, where);
        // END
        referee.verdict(reason, where);
        endWithNoMistake();
    }

    private void endWithNoMistake() { end(Referee.labelOf(test), Referee.noteOn(test)); }

    // ONLY answer
    private void walkAnswer(String reason, Throwable where) {
        isReadingAnswer = true;
        PrintedWay way = new PrintedWay(new String(answer.toByteArray(), StandardCharsets.UTF_8), test);
        boolean isUnsolvable = test.containsKey("unsolvable");
        String advice = "Only the grader can read this output. To get a verdict here, print nothing but the answer with System.out.\n" + test.get("answerAdvice") + "\n";
        if (answer.size() > Assignment.number(test, "outputCharacters")) end("REVIEW", advice);
        if (isUnsolvable && way.saysNoWay && way.isClear) endWithNoMistake();
        if (isUnsolvable && way.saysNoWay) end("REVIEW", advice);
        if (reason != null && (way.isClear ? way.moves.isEmpty() : test.containsKey("endsByItself"))) referee.fail(reason, where);
        if (isUnsolvable) {
            referee.fail("This maze has no way to the goal, but your program did not print \"" + test.get("noWay") + "\".",
                lastPrint);
        }
        if (!way.isClear) end("REVIEW", (reason == null ? "" : reason + "\n") + advice);
        if (way.moves.isEmpty()) {
            referee.fail((way.saysNoWay ? "This maze has a way, but your program printed that it has none."
                : "Your program printed no way.\n" + test.get("answerAdvice")), lastPrint);
        }
        for (int step = 0; step < way.moves.size(); step++) {
            if (referee.move(way.moves.get(step), lastPrint)) continue;
            if (!referee.hasArrived()) referee.fail("Step " + (step + 1) + " of the way that you printed is blocked.", lastPrint);
            return;
        }
    }

    // END
    private void end(String label, String text) {
        List<String> lines = Arrays.asList(new String(printed.toByteArray(), StandardCharsets.UTF_8).split("\\R"));
        StringBuilder output = new StringBuilder();
        for (String line : lines.subList(Math.max(0, lines.size() - 8), lines.size())) {
            if (!line.trim().isEmpty()) output.append("\n| ").append(line, 0, Math.min(200, line.length()));
        }
        String all = label + "\n" + text
            + (label.equals("PASS") || output.length() == 0 ? "" : "\nThe last that your program printed:" + output);
        try {
            Files.write(verdictFile, all.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?").getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            failure.printStackTrace(new PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.err)));
        }
        Runtime.getRuntime().halt(0);
    }
}
