import { expect, test } from "vitest";
import { printedText } from "../../../src/maze-api/trace.js";
import { describeWith } from "../../support/programs.js";
import { compiled, javaMain, programOf, requestFor } from "../../support/running.js";

const IMPORTS = `import java.util.logging.*; import java.time.*; import java.time.format.*; import java.time.temporal.*;
  import java.nio.file.*; import java.awt.Color; import javax.swing.JOptionPane;`.replace("\n", "");
const LOGGED = String.raw`Jan 01, 2020 12:00:01\sAM P6 main\n`;

const CASES: [title: string, body: string, output: string | RegExp, members?: string][] = [
  [
    "a logger, at its usual level",
    'Logger log = Logger.getLogger(P6.class.getName()); log.fine("no"); log.log(Level.WARNING, "row {0}", 3); Logger.getGlobal().info(() -> "late");',
    new RegExp(`^${LOGGED}WARNING: row 3\n${LOGGED}INFO: late\n$`),
  ],
  [
    "a logger with a handler and a format of its own",
    `LogManager.getLogManager().reset(); Logger log = Logger.getLogger("a.b"); Handler h = new ConsoleHandler(); h.setLevel(Level.ALL);
     h.setFormatter(new SimpleFormatter() { public String format(LogRecord r) { return r.getMillis() / 1000 + " " + r.getSourceMethodName() + " " + r.getMessage() + ";"; } });
     Logger.getLogger("a").addHandler(h); Logger.getLogger("a").setLevel(Level.FINER); log.finer("x"); log.finest("no"); log.entering("C", "m"); log.log(new LogRecord(Level.INFO, "y"));`,
    "1577836801 main x;1577836801 m ENTRY;1577836801 main y;",
  ],
  [
    "the system's logger",
    'System.getLogger("p").log(System.Logger.Level.ERROR, "at {0}", 2);',
    new RegExp(`^${LOGGED}SEVERE: at 2\n$`),
  ],
  [
    "stack traces",
    `where(); Thread.dumpStack(); System.out.print(StackWalker.getInstance().walk(s -> s.findFirst().get().getMethodName()) + new Object() {}.getClass().getEnclosingMethod().getName() + Thread.currentThread().getId());`,
    "where main:3\njava.lang.Exception: Stack trace\n\tat P6.main(P6.java:3)\nmainmain1",
    'static void where() { var s = Thread.currentThread().getStackTrace(); System.out.println(s[1].getMethodName() + " " + s[2].getMethodName() + ":" + s[2].getLineNumber()); }',
  ],
  [
    "message dialogs and a beep",
    'JOptionPane.showMessageDialog(null, "a"); JOptionPane.showMessageDialog(null, 2, "Title", JOptionPane.PLAIN_MESSAGE); JOptionPane.showMessageDialog(null, new String[] { "c", "d" }, "Title", 1, null); java.awt.Toolkit.getDefaultToolkit().beep();',
    "a\n2\nc\nd\n",
  ],
  [
    "java.time in any zone, from any clock",
    `Supplier<LocalDate> today = LocalDate::now; Function<ZoneId, Year> year = Year::now; ZoneId denver = ZoneId.of("America/Denver");
     System.out.print(List.of(today.get(), year.apply(denver), LocalTime.now(denver).getHour(), OffsetDateTime.now(Clock.system(denver)).getOffset(), MonthDay.now(),
       Clock.systemUTC().millis() / 1000, Clock.tickSeconds(denver).instant(), today.get().with(TemporalAdjusters.lastDayOfMonth()), new DateTimeFormatterBuilder().appendPattern("EEE").toFormatter().format(today.get())));`,
    "[2020-01-01, 2019, 17, -07:00, --01-01, 1577836801, 2020-01-01T00:00:01Z, 2020-01-31, Wed]",
  ],
  [
    "calendars",
    `Supplier<GregorianCalendar> make = GregorianCalendar::new; TimeZone zone = TimeZone.getTimeZone("America/Denver");
     for (Calendar c : List.of(make.get(), new GregorianCalendar(zone), Calendar.getInstance(zone), Calendar.getInstance(Locale.UK), new GregorianCalendar(1999, 1, 1))) System.out.print(c.get(Calendar.YEAR) + " ");
     new GregorianCalendar() {};`,
    "2020 2019 2019 2020 1999 ",
  ],
  [
    "properties, which a program may set",
    `System.out.print(List.of(System.getProperty("user.dir"), System.getProperty("user.name"), System.getProperty("debug", "off"), Boolean.getBoolean("debug"), Integer.getInteger("n", 4), "" + System.getenv("PATH")));
     System.setProperty("debug", "true"); System.setProperty("n", "9"); Properties own = new Properties(); own.load(new StringReader("a = b"));
     System.out.print(List.of(Boolean.getBoolean("debug"), Integer.getInteger("n"), own.getProperty("a"), System.getProperties().containsKey("os.name")));`,
    "[/, student, off, false, 4, null][true, 9, b, true]",
  ],
  [
    "another locale and time zone",
    'System.out.printf("%.1f %s ", 1.5, ZoneId.systemDefault()); Locale.setDefault(Locale.GERMANY); TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo")); System.out.printf("%.1f %d", 1.5, LocalTime.now().getHour());',
    "1.5 UTC 1,5 9",
  ],
  [
    "AWT's values",
    `java.awt.Rectangle room = new java.awt.Rectangle(new java.awt.Dimension(3, 3));
     System.out.print(List.of(Color.RED.darker().getRed(), new Color(1, 2, 3).getBlue(), room.contains(new java.awt.Point(1, 1)), new java.awt.geom.Line2D.Double(0, 0, 1, 0).ptLineDist(0, 2), new java.awt.Font("Serif", 1, 12).isBold()));`,
    "[178, 3, true, 2.0, true]",
  ],
  [
    "a font, printed without the machine's fonts",
    'System.out.print(new java.awt.Font("Arial", 0, 9).deriveFont(1).deriveFont(12f));',
    "java.awt.Font[family=Arial,name=Arial,style=bold,size=12]",
  ],
  [
    "a Path that is taken apart",
    'for (Path part : Path.of("a", "b", "c").subpath(1, 3)) System.out.print(part); System.out.print(Path.of("a").getRoot());',
    "bcnull",
  ],
  [
    "a File or a Path that is used for its name",
    `File maze = new File(args[0]); Path path = Paths.get("mazes", args[0]);
     System.out.print(List.of(maze.getName(), maze.getAbsolutePath(), maze.exists(), new File("a" + File.separator + "b").getParent(), path.getFileName(), Files.exists(maze.toPath().toAbsolutePath()), maze.isDirectory()));
     new Maze(maze.getPath());`,
    "[maze.txt, /maze.txt, true, a, maze.txt, true, false]",
  ],
  [
    "a reference to Set.of, from an interface",
    'System.out.print(Sets.MAKE.apply(new String[] { "d", "b", "a", "c" }));',
    "[a, b, c, d]",
    "interface Sets { Function<String[], Set<String>> MAKE = Set::of; }",
  ],
];

describeWith("jdk", "what a beginner debugs or decorates with", () => {
  test.each(CASES)("%s: works, and the same way in a second run", async (_, body, output, members) => {
    const executable = await compiled(programOf(javaMain(body.replace(/\n/g, ""), members, IMPORTS)));
    const [first, second] = [await executable.run(requestFor()), await executable.run(requestFor())];
    executable.close();
    expect(first.ending).toEqual({ kind: "returned" });
    expect(printedText(first)).toEqual(typeof output === "string" ? output : expect.stringMatching(output));
    expect(second).toEqual(first);
  });
});
