"""The kinds of place where a program keeps state.

Each holds one number below `VALUES`, which is 0 in a new JVM, so that any shape fits any place.
A template is the body of a Java class with `get()` and `write(int)`; `$name` is that class's name.
"""

from dataclasses import dataclass
from enum import Enum, auto

VALUES = 16
PORT_PROPERTY = "generated.port"
# Every file that a program makes starts with this.
STATE_PREFIX = "state-"
# An input of every project, whose byte at each offset is that offset.
RULER = "ruler.bin"


class Life(Enum):
    JVM = auto()
    # Outlives the JVM, so the suite has to clear it to be green a second time.
    DISK = auto()
    # An object that the tests of one class share and pass to the code.
    TEST_CLASS = auto()


@dataclass(frozen=True)
class Kind:
    name: str
    template: str
    # The source sets in which the class may stand.
    homes: tuple[str, ...] = ("main",)
    life: Life = Life.JVM


ANYWHERE = ("main", "library")

_FIELD = """
private static int value;
public static int get() { return value; }
private static void write(int next) { value = next; }
"""

_ARRAY = """
private static final int[][] TABLE = new int[2][3];
public static int get() { return TABLE[1][2]; }
private static void write(int next) { TABLE[1][2] = next; }
"""

_COLLECTION = """
private static final List<String> ITEMS = new ArrayList<>();
public static int get() { return ITEMS.size(); }
private static void write(int next) {
    ITEMS.clear();
    ITEMS.addAll(Collections.nCopies(next, "item"));
}
"""

_LAMBDA = """
private static java.util.function.IntSupplier source = () -> 0;
public static int get() { return source.getAsInt(); }
private static void write(int next) { source = () -> next; }
"""

_SINGLETON = """
private static $name instance;
private int value;
private static $name instance() {
    if (instance == null) instance = new $name();
    return instance;
}
public static int get() { return instance().value; }
private static void write(int next) { instance().value = next; }
"""

_ENUM = """
private enum Mode { ONLY; int value; }
public static int get() { return Mode.ONLY.value; }
private static void write(int next) { Mode.ONLY.value = next; }
"""

_VAR_HANDLE = """
private static int value;
private static java.lang.invoke.VarHandle handle() throws Exception {
    return java.lang.invoke.MethodHandles.lookup().findStaticVarHandle($name.class, "value", int.class);
}
public static int get() throws Exception { return (int) handle().get(); }
private static void write(int next) throws Exception { handle().set(next); }
"""

_LOGGER = """
// Held, since the log manager lets an unused logger be collected.
private static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("$name");
public static int get() { return LOG.getLevel() == null ? 0 : LOG.getLevel().intValue(); }
private static void write(int next) { LOG.setLevel(java.util.logging.Level.parse("" + next)); }
"""

_PROPERTY = """
public static int get() { return Integer.getInteger("generated.$name", 0); }
private static void write(int next) {
    if (next == 0) System.clearProperty("generated.$name");
    else System.setProperty("generated.$name", "" + next);
}
"""

_LOCALE = """
public static int get() {
    String variant = Locale.getDefault().getVariant();
    return variant.startsWith("state") ? Integer.parseInt(variant.substring(5)) : 0;
}
private static void write(int next) { Locale.setDefault(Locale.forLanguageTag("en-US-state" + next)); }
"""

_TIME_ZONE = """
public static int get() {
    TimeZone zone = TimeZone.getDefault();
    return zone.getID().equals("Shifted") ? zone.getRawOffset() / 60000 : 0;
}
private static void write(int next) { TimeZone.setDefault(new SimpleTimeZone(next * 60000, "Shifted")); }
"""

_THREAD_LOCAL = """
private static final ThreadLocal<Integer> LOCAL = new ThreadLocal<>();
public static int get() { return LOCAL.get() == null ? 0 : LOCAL.get(); }
private static void write(int next) { LOCAL.set(next); }
"""

_POOL_THREAD_LOCAL = """
private static final ThreadLocal<Integer> LOCAL = ThreadLocal.withInitial(() -> 0);
private static final java.util.concurrent.ExecutorService POOL =
    java.util.concurrent.Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
    });
public static int get() throws Exception { return POOL.submit(() -> LOCAL.get()).get(); }
private static void write(int next) throws Exception { POOL.submit(() -> LOCAL.set(next)).get(); }
"""

_OBJECT = """
private int value;
public int get() { return value; }
private void write(int next) { value = next; }
"""

# In the next three, `$root` is the folder that holds the files.
_FILE_WRITTEN = """
private static Path file() { return Paths.get($root, "$prefix$name"); }
public static int get() throws Exception {
    try {
        return Files.readAllBytes(file())[0];
    } catch (NoSuchFileException none) {
        return 0;
    }
}
private static void write(int next) throws Exception {
    if (next == 0) Files.deleteIfExists(file());
    else Files.write(file(), new byte[] {(byte) next});
}
"""

_FILE_LOOKED_FOR = """
private static File flag(int bit) { return new File($root, "$prefix$name-" + bit); }
public static int get() {
    int value = 0;
    for (int bit = 1; bit < $values; bit *= 2) if (flag(bit).exists()) value += bit;
    return value;
}
private static void write(int next) throws Exception {
    for (int bit = 1; bit < $values; bit *= 2) {
        if ((next & bit) != 0) flag(bit).createNewFile();
        else if (flag(bit).exists()) flag(bit).delete();
    }
}
"""

_FOLDER_LISTED = """
private static File folder() { return new File($root, "$prefix$name"); }
public static int get() {
    String[] names = folder().list();
    return names == null ? 0 : names.length;
}
private static void write(int next) throws Exception {
    if (folder().exists()) {
        for (File entry : folder().listFiles()) entry.delete();
        folder().delete();
    }
    for (int i = 0; i < next; i++) new File(folder(), "entry" + i).mkdirs();
}
"""

_OFFSET = """
private static RandomAccessFile held;
private static RandomAccessFile file() throws Exception {
    if (held == null) held = new RandomAccessFile("$ruler", "r");
    return held;
}
public static int get() throws Exception {
    int value = file().read();
    file().seek(value);
    return value;
}
private static void write(int next) throws Exception { file().seek(next); }
"""

_MAPPED = """
private static java.nio.ByteBuffer mapped;
private static java.nio.ByteBuffer buffer() throws Exception {
    if (mapped == null) {
        try (RandomAccessFile file = new RandomAccessFile("$prefix$name", "rw")) {
            mapped = file.getChannel().map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, 4);
        }
    }
    return mapped;
}
public static int get() throws Exception { return buffer().getInt(0); }
private static void write(int next) throws Exception { buffer().putInt(0, next); }
"""

# The number is which port of the project's block is taken. The reader finds it by binding, and never connects.
_SERVER_SOCKET = """
private static java.net.ServerSocket held;
private static java.net.ServerSocket listen(int value) throws Exception {
    int port = Integer.getInteger("$port_property") + value;
    return new java.net.ServerSocket(port, 1, java.net.InetAddress.getLoopbackAddress());
}
public static int get() throws Exception {
    for (int value = 1; value < $values; value++) {
        try {
            listen(value).close();
        } catch (java.net.BindException taken) {
            return value;
        }
    }
    return 0;
}
private static void write(int next) throws Exception {
    if (held != null) held.close();
    held = next == 0 ? null : listen(next);
}
"""

_DATABASE = """
private static java.sql.Connection connect() throws Exception {
    java.sql.Connection connection = new org.h2.Driver().connect("jdbc:h2:mem:$name;DB_CLOSE_DELAY=-1", null);
    connection.createStatement().execute("CREATE TABLE IF NOT EXISTS entries (amount INT)");
    return connection;
}
public static int get() throws Exception {
    try (java.sql.Connection connection = connect()) {
        java.sql.ResultSet rows = connection.createStatement().executeQuery("SELECT amount FROM entries");
        return rows.next() ? rows.getInt(1) : 0;
    }
}
private static void write(int next) throws Exception {
    try (java.sql.Connection connection = connect()) {
        connection.createStatement().execute("DELETE FROM entries; INSERT INTO entries VALUES (" + next + ")");
    }
}
"""


def _files(where: str, root: str) -> list[Kind]:
    templates = {"file written": _FILE_WRITTEN, "file looked for": _FILE_LOOKED_FOR, "folder listed": _FOLDER_LISTED}
    return [
        Kind(f"{name} in {where}", template.replace("$root", root), ANYWHERE, Life.DISK)
        for name, template in templates.items()
    ]


# Slow to start, so it is not among `KINDS` and only a few seeds get it.
DATABASE = Kind("H2 database", _DATABASE)
CLASS_SET_UP = Kind("object from class set-up", _OBJECT, life=Life.TEST_CLASS)
SHARED_INSTANCE = Kind("object shared by ordered tests", _OBJECT, life=Life.TEST_CLASS)

KINDS = [
    Kind("static field", _FIELD),
    Kind("static array", _ARRAY),
    Kind("static collection", _COLLECTION),
    Kind("lambda in a static", _LAMBDA),
    Kind("singleton's field", _SINGLETON),
    Kind("enum's field", _ENUM),
    Kind("VarHandle", _VAR_HANDLE),
    Kind("library's static field", _FIELD, ("library",)),
    Kind("library's static collection", _COLLECTION, ("library",)),
    Kind("logger's level", _LOGGER, ANYWHERE),
    Kind("system property", _PROPERTY, ANYWHERE),
    Kind("default locale", _LOCALE, ANYWHERE),
    Kind("default time zone", _TIME_ZONE, ANYWHERE),
    Kind("ThreadLocal on the test thread", _THREAD_LOCAL, ANYWHERE),
    Kind("ThreadLocal on a pool thread", _POOL_THREAD_LOCAL, ANYWHERE),
    CLASS_SET_UP,
    SHARED_INSTANCE,
    *_files("the working directory", '"."'),
    *_files("java.io.tmpdir", 'System.getProperty("java.io.tmpdir")'),
    Kind("offset of an open file", _OFFSET, ANYWHERE),
    Kind("mapped file", _MAPPED, ANYWHERE, Life.DISK),
    Kind("server socket", _SERVER_SOCKET, ANYWHERE),
]
