/**
 * All of the JDK that a student's program may use. Whatever is not here is denied.
 * Parallel streams are harmless, because the JVM's common pool has no threads.
 */

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

function names(packageName: string, classes: string): string[] {
  return words(classes).map((name) => `${packageName}/${name}`);
}

/** Classes with every member but those in DENIED_MEMBERS, and with their nested classes. */
export const WHOLE_CLASSES: ReadonlySet<string> = new Set([
  ...names(
    "java/lang",
    `Appendable AutoCloseable Boolean Byte Character CharSequence Cloneable Comparable Double Enum Float Integer IO
     Iterable Long Math Number Readable Record Runnable Short StackTraceElement StrictMath String StringBuffer
     StringBuilder StackWalker System$Logger System$Logger$Level Thread$State ThreadLocal Throwable Void`,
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
     TreeMap TreeSet UUID Vector random/RandomGenerator Currency EventListener EventObject Properties SimpleTimeZone
     TimeZone`,
  ),
  ...names(
    "java/util/concurrent",
    `Callable ConcurrentLinkedDeque ConcurrentLinkedQueue ConcurrentMap ConcurrentHashMap CopyOnWriteArrayList
     CopyOnWriteArraySet ArrayBlockingQueue BlockingDeque BlockingQueue LinkedBlockingDeque LinkedBlockingQueue
     PriorityBlockingQueue ConcurrentSkipListMap ConcurrentSkipListSet TimeUnit atomic/AtomicBoolean atomic/AtomicInteger
     atomic/AtomicIntegerArray atomic/AtomicLong atomic/AtomicReference atomic/LongAdder`,
  ),
  ...names(
    "java/util/logging",
    "ConsoleHandler Filter Formatter Handler Level LogRecord SimpleFormatter StreamHandler",
  ),
  ...names(
    "java/io",
    `BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream ByteArrayOutputStream
     CharArrayReader CharArrayWriter Closeable DataInputStream Flushable InputStream InputStreamReader LineNumberReader
     OutputStream OutputStreamWriter PrintStream PrintWriter Reader Serializable StreamTokenizer StringReader
     StringWriter Writer`,
  ),
  ...names("java/nio/charset", "Charset StandardCharsets"),
  ...names("java/awt", "Color Dimension Insets Point Polygon Rectangle Shape"),
  "mazegrade/harness/Chance$Seeded",
]);

export const WHOLE_PACKAGES: ReadonlySet<string> = new Set([
  "java/awt/geom",
  "java/math",
  "java/text",
  "java/time",
  "java/time/chrono",
  "java/time/format",
  "java/time/temporal",
  "java/time/zone",
  "java/util/function",
  "java/util/regex",
  "java/util/stream",
]);

/** Any exception or error of these packages may be made, thrown and asked for its message. */
export const EXCEPTIONS = /^java\/(lang|util|io|util\/concurrent)\/\w*(Exception|Error)$/;

/** Classes of which only these members are allowed. */
export const PARTIAL_CLASSES: Readonly<Record<string, readonly string[]>> = {
  "java/lang/Object": words("<init> clone finalize"),
  "java/lang/System": words("in out err setIn setOut setErr arraycopy identityHashCode lineSeparator"),
  "java/lang/Runtime": words("getRuntime"),
  "java/lang/Thread": words(
    "currentThread getName setName getPriority getState isAlive isDaemon interrupt interrupted isInterrupted yield onSpinWait",
  ),
  "java/lang/Class": words(
    `cast desiredAssertionStatus getCanonicalName getComponentType getEnclosingClass getEnclosingMethod getEnumConstants
     getName getPackage getPackageName getSimpleName getSuperclass getTypeName isArray isAssignableFrom isEnum isInstance
     isInterface isPrimitive isRecord`,
  ),
  "java/lang/Package": words("getName"),
  "java/lang/reflect/Method": words("getName"),
  // These only take a name apart, and never look at a disk.
  "java/io/File": words(
    `<init> compareTo getName getParent getParentFile getPath isAbsolute pathSeparator pathSeparatorChar separator
     separatorChar toPath`,
  ),
  "java/nio/file/Path": words(
    `compareTo endsWith forEach getFileName getName getNameCount getParent getRoot isAbsolute iterator normalize of
     relativize resolve resolveSibling startsWith subpath toFile`,
  ),
  "java/nio/file/Paths": words("get"),
  "java/util/logging/Logger": words(
    `addHandler config entering exiting fine finer finest getFilter getHandlers getLevel getName getParent
     getUseParentHandlers info isLoggable log logp removeHandler setFilter setLevel setParent setUseParentHandlers severe
     throwing warning`,
  ),
  "java/awt/Font": words("<init> deriveFont getName getSize getSize2D getStyle isBold isItalic isPlain"),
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
  // These take the name of a file. Whatever takes a File or a Path is denied too.
  ...["java/io/PrintStream", "java/io/PrintWriter", "java/util/Formatter"].map(
    (name) => `${name}.<init>(Ljava/lang/String;`,
  ),
  "java/util/Scanner.<init>(Ljava/nio/",
  // These read the real properties, load classes or documents by name, or change the JVM for the next run.
  "java/awt/Color.getColor(",
  "java/time/zone/ZoneRulesProvider.",
  "java/util/Properties.loadFromXML(",
  "java/util/logging/Level.<init>(Ljava/lang/String;ILjava/lang/String;",
  ...[
    "",
    "$ArbitrarilyJumpableGenerator",
    "$JumpableGenerator",
    "$LeapableGenerator",
    "$SplittableGenerator",
    "$StreamableGenerator",
  ].map((nested) => `java/util/random/RandomGenerator${nested}.of(`),
  // These would reach the real clock.
  "java/util/concurrent/TimeUnit.timed",
  "java/util/Properties.save(",
  "java/util/Properties.store(",
];
