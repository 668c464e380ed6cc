import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/**
 * Run this class to try your program on each maze that you were given. You need not read or change this file.
 * HANDOUT_MARK
 */
@SuppressWarnings("unused")
public class Check {
    private static final String VERDICT = "verdict.txt";

    public static void main(String[] args) throws Exception {
        if (args.length == 3 && args[0].equals("--maze")) {
            new Trial(Assignment.TESTS.get(Integer.parseInt(args[1])), new File(args[2], VERDICT).toPath()).run();
            return;
        }
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(4, Runtime.getRuntime().availableProcessors()));
        List<Future<String>> verdicts = new ArrayList<>();
        for (Map<String, String> test : Assignment.TESTS) verdicts.add(pool.submit(() -> tryMaze(test)));
        pool.shutdown();
        List<String> labels = new ArrayList<>();
        for (Map<String, String> test : Assignment.TESTS) {
            String[] verdict = verdicts.get(labels.size()).get().split("\n", 2);
            for (int needed : Assignment.numbers(test, "needs")) {
                if (labels.get(needed).equals("FAIL")) {
                    verdict = new String[] {"FAIL",
                        "This maze counts only once " + Assignment.TESTS.get(needed).get("id") + " passes."};
                }
            }
            System.out.println(verdict[0] + " " + test.get("id") + "  " + test.get("title"));
            // Later failures often have the same cause, so only the first has its picture and output.
            String details = (labels.contains(verdict[0]) ? verdict[1].split("\n\n")[0] : verdict[1]).trim();
            if (!details.isEmpty()) System.out.println("\n" + details.replaceAll("(?m)^(?=.)", "    ") + "\n");
            labels.add(verdict[0]);
        }
        System.out.println("\nPassed " + labels.stream().filter("PASS"::equals).count() + " of " + labels.size() + " mazes."
            + (labels.contains("FAIL") ? " Mend the first failure first." : ""));
        System.out.println("\nOnly the grader checks:");
        for (String rest : Assignment.list(Assignment.WORLD, "onlyTheGrader")) System.out.println("  - " + rest);
        System.exit(labels.contains("FAIL") ? 1 : labels.contains("ERROR") ? 3 : 0);
    }

    /** Each maze gets a Java of its own, so that System.exit, an endless loop or a static field cannot reach the next. */
    private static String tryMaze(Map<String, String> test) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("maze-check");
        try {
            Path home = Files.createDirectory(folder.resolve("program"));
            String[] files = Assignment.list(test, "files");
            for (int at = 0; at < files.length; at += 2) {
                Files.write(home.resolve(files[at]), files[at + 1].getBytes(StandardCharsets.UTF_8));
            }
            List<String> classPath = new ArrayList<>();
            String known = System.getProperty("java.class.path", ".") + File.pathSeparator
                + System.getProperty("jdk.module.path", ".");
            for (String entry : known.split(File.pathSeparator)) classPath.add(new File(entry).getAbsolutePath());
            File log = folder.resolve("log.txt").toFile();
            new ProcessBuilder(
                    new File(System.getProperty("java.home"), "bin/java").getPath(),
                    "-Xmx" + test.get("memoryMb") + "m", "-Djava.awt.headless=true", "-Dfile.encoding=UTF-8",
                    "-cp", String.join(File.pathSeparator, classPath),
                    Check.class.getName(), "--maze", "" + Assignment.TESTS.indexOf(test), folder.toString())
                .directory(home.toFile()).redirectErrorStream(true).redirectOutput(log).start().waitFor();
            if (Files.exists(folder.resolve(VERDICT))) {
                return new String(Files.readAllBytes(folder.resolve(VERDICT)), StandardCharsets.UTF_8);
            }
            return "ERROR\nJava ended before this maze had a verdict. Compile every file with javac, or with your IDE, and run this class again.\n\n"
                + new String(Files.readAllBytes(log.toPath()));
        } finally {
            try (Stream<Path> paths = Files.walk(folder)) {
                paths.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
            }
        }
    }

    // CLASSES
}
