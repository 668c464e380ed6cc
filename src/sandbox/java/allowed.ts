/**
 * All of the JDK that a student's program may use. Whatever is not here is denied.
 * Parallel streams are harmless, because the JVM's common pool has no threads.
 */

function names(packageName: string, classes: string): string[] {
  return classes
    .trim()
    .split(/\s+/)
    .map((name) => `${packageName}/${name}`);
}

/** Classes with every member but those in DENIED_MEMBERS, and with their nested classes. */
export const WHOLE_CLASSES: ReadonlySet<string> = new Set([
  ...names(
    "java/lang",
    `Appendable AutoCloseable Boolean Byte Character CharSequence Cloneable Comparable Double Enum Float Integer IO
     Iterable Long Math Number Readable Record Runnable Short StackTraceElement StrictMath String StringBuffer
     StringBuilder Throwable Void`,
  ),
  ...names(
    "java/util",
    `AbstractCollection AbstractList AbstractMap AbstractQueue AbstractSequentialList AbstractSet ArrayDeque ArrayList
     Arrays Base64 BitSet Calendar Collection Collections Comparator Date Deque Dictionary DoubleSummaryStatistics
     Enumeration EnumMap EnumSet Formattable Formatter GregorianCalendar HashMap HashSet Hashtable HexFormat
     IdentityHashMap IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet LinkedList List ListIterator Locale
     LongSummaryStatistics Map NavigableMap NavigableSet Objects Observable Observer Optional OptionalDouble OptionalInt
     OptionalLong PrimitiveIterator PriorityQueue Queue Random RandomAccess Scanner SequencedCollection SequencedMap
     SequencedSet Set SortedMap SortedSet Spliterator Spliterators SplittableRandom Stack StringJoiner StringTokenizer
     TreeMap TreeSet UUID Vector random/RandomGenerator`,
  ),
  ...names(
    "java/util/concurrent",
    `Callable ConcurrentLinkedDeque ConcurrentLinkedQueue ConcurrentMap ConcurrentHashMap CopyOnWriteArrayList
     CopyOnWriteArraySet ArrayBlockingQueue BlockingDeque BlockingQueue LinkedBlockingDeque LinkedBlockingQueue
     PriorityBlockingQueue TimeUnit atomic/AtomicBoolean atomic/AtomicInteger atomic/AtomicLong atomic/AtomicReference`,
  ),
  ...names(
    "java/io",
    `BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream ByteArrayOutputStream
     CharArrayReader CharArrayWriter Closeable DataInputStream Flushable InputStream InputStreamReader LineNumberReader
     OutputStream OutputStreamWriter PrintStream PrintWriter Reader Serializable StreamTokenizer StringReader
     StringWriter Writer`,
  ),
  ...names(
    "java/text",
    `Collator DateFormat DecimalFormat DecimalFormatSymbols Format MessageFormat Normalizer NumberFormat
     SimpleDateFormat`,
  ),
  ...names(
    "java/time",
    `DayOfWeek Duration Instant LocalDate LocalDateTime LocalTime Month Period Year YearMonth ZonedDateTime ZoneId
     ZoneOffset format/DateTimeFormatter format/FormatStyle format/TextStyle temporal/ChronoField temporal/ChronoUnit`,
  ),
  ...names("java/nio/charset", "Charset StandardCharsets"),
  ...names("java/awt", "Point geom/Point2D"),
  "mazegrade/harness/Chance$Seeded",
]);

export const WHOLE_PACKAGES: ReadonlySet<string> = new Set([
  "java/math",
  "java/util/function",
  "java/util/regex",
  "java/util/stream",
]);

/** Any exception or error of these packages may be made, thrown and asked for its message. */
export const EXCEPTIONS = /^java\/(lang|util|io|text|time|time\/format|util\/concurrent)\/\w*(Exception|Error)$/;

/** Classes of which only these members are allowed. */
export const PARTIAL_CLASSES: Readonly<Record<string, readonly string[]>> = {
  "java/lang/Object": ["<init>", "clone", "finalize"],
  "java/lang/System": [
    "in",
    "out",
    "err",
    "setIn",
    "setOut",
    "setErr",
    "arraycopy",
    "identityHashCode",
    "lineSeparator",
  ],
  "java/lang/Runtime": ["getRuntime"],
  "java/lang/Thread": ["currentThread", "getName", "interrupt", "interrupted", "isInterrupted", "yield", "onSpinWait"],
  "java/lang/Class": [
    "cast",
    "desiredAssertionStatus",
    "getCanonicalName",
    "getEnumConstants",
    "getName",
    "getSimpleName",
    "getTypeName",
    "isArray",
    "isInstance",
  ],
};

/** What every object has, whichever class the call names. */
export const OBJECT_METHODS: ReadonlySet<string> = new Set([
  "equals(Ljava/lang/Object;)Z",
  "getClass()Ljava/lang/Class;",
  "hashCode()I",
  "notify()V",
  "notifyAll()V",
  "toString()Ljava/lang/String;",
]);

/** Matched against the start of "class.name(descriptor". */
export const DENIED_MEMBERS: readonly string[] = [
  // These take the name of a file.
  ...["java/io/PrintStream", "java/io/PrintWriter", "java/util/Formatter"].flatMap((name) => [
    `${name}.<init>(Ljava/lang/String;`,
    `${name}.<init>(Ljava/io/File;`,
  ]),
  "java/util/Scanner.<init>(Ljava/io/File;",
  "java/util/Scanner.<init>(Ljava/nio/",
  // These read system properties, load classes by name, or change the JVM for the next run.
  "java/lang/Boolean.getBoolean(",
  "java/lang/Integer.getInteger(",
  "java/lang/Long.getLong(",
  "java/util/Locale.setDefault(",
  ...[
    "",
    "$ArbitrarilyJumpableGenerator",
    "$JumpableGenerator",
    "$LeapableGenerator",
    "$SplittableGenerator",
    "$StreamableGenerator",
  ].map((nested) => `java/util/random/RandomGenerator${nested}.of(`),
  // These would reach the real clock or real chance; their usual forms have stand-ins.
  "java/util/concurrent/TimeUnit.timed",
  "java/util/Calendar.getInstance(",
];
