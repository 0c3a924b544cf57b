package dev.opflip.runtime;

/**
 * What the agent and opflip agree on. {@code build.rs} gives each constant and enum to Rust. An enum travels as its
 * ordinal, and its first constant is its default.
 */
public final class Protocol {
    /** The answer to NEXT. */
    public enum Order { LEAVE, RUN, LIST_CLASSES, PRELOAD }

    public enum Ending { PASSED, FAILED, HUNG, EXITED, OUT_OF_MEMORY, GUARDED }

    /** Which adapter runs a test class. ANY is the first that finds tests in it. */
    public enum Framework { ANY, PLATFORM, JUNIT4, TESTNG, SCALATEST }

    /** The children of a divisible container share no objects, and those of an indivisible one may. */
    public enum NodeKind { DIVISIBLE, INDIVISIBLE, TEST }

    /** A connection to its own port is to a socket of the same JVM. */
    public enum PortUse { BIND, CONNECT_TO_OWN, CONNECT_LOCALLY, CONNECT_REMOTELY }

    /**
     * CREATE fails if the path exists. REPLACE deletes or replaces the entry. WRITE follows a link, and so does
     * ADJUST, which sets a mode, an owner or a time. MOVE and RENAME take two paths; only MOVE can copy instead.
     * The rest change nothing: a stream that can write is opened or closed, a test asks whether it could write, or it
     * loads native code.
     */
    public enum FileAction { CREATE, REPLACE, WRITE, ADJUST, MOVE, RENAME, OPEN, CLOSE, PROBE, LOAD }

    public static final int VERSION = 2;

    // The first byte of a message to opflip.
    public static final byte HELLO = 1;
    public static final byte NEXT = 2;
    public static final byte FORM = 3;
    public static final byte HOOK = 4;
    public static final byte STARTED = 5;
    public static final byte FINISHED = 6;
    public static final byte INITIALISED = 7;
    public static final byte FILE = 8;
    public static final byte PORT = 9;
    public static final byte DONE = 10;
    public static final byte HEARTBEAT = 11;
    public static final byte FAULT = 12;
    public static final byte READ = 13;
    public static final byte FIELD = 14;
    public static final byte PAUSE = 15;
    public static final byte MARK = 16;
    public static final byte TAKEN = 17;
    public static final byte CLASS = 18;
    public static final byte LOADED = 19;
    public static final byte TRACE = 20;
    public static final byte TRANSFORMED = 21;
    public static final byte ARGUMENTS = 22;
    public static final byte VARIABLES = 23;
    public static final byte CHILD = 24;
    public static final byte ORIGIN = 26;
    public static final byte COMMAND = 30;
    /** From a child JVM to its worker: a mutant's state or one of the next two, and a number. */
    public static final byte REACH = 25;
    public static final int REACHED_BLOCK = -1;
    public static final int REACHED_METHOD = -2;

    // A mutant's states within an interval. They only rise.
    /** Reached, and its values are still looked at. */
    public static final short SAMPLING = 1;
    public static final short REACHED = 2;
    /** It would have given another value, but each time nothing would have seen it. */
    public static final short DISCARDED = 3;
    public static final short INFECTED = 4;

    // The flags of a record of what was reached.
    public static final int IS_INFECTED = 2;
    public static final int IN_INITIALISER = 4;
    public static final int IS_BLOCK = 8;
    public static final int IS_FIELD = 16;
    public static final int IS_DISCARDED = 32;

    /** The fingerprint of state that is too large, or cannot be compared. */
    public static final long UNKNOWN_STATE = 0x05EE_D0FB_AD57_A7E5L;
    /** Set in a field's fingerprint if it holds other values or objects than at the last look in this JVM. */
    public static final long IS_RENEWED = 2;

    // In a trace, the next entry is the number of a class.
    public static final int ENTER_INITIALISER = -1;
    public static final int LEAVE_INITIALISER = -2;
    // In a trace, each of these takes the next name.
    public static final int READ_FILE = -3;
    public static final int LOOK_UP_FILE = -4;
    public static final int LIST_FOLDER = -5;
    public static final int READ_VARIABLE = -6;
    /** Its name says, in words, what opflip cannot see into. */
    public static final int USE_UNSEEN = -7;
    public static final int READ_ENVIRONMENT = -8;
    public static final int FOLLOW_LINK = -9;
    public static final int READ_PERMISSIONS = -10;
    public static final int READ_TIME = -11;
    /** What the file held is lost unread. */
    public static final int REPLACE_FILE = -12;
    public static final int MOVE_FILE = -13;

    private Protocol() {
    }
}
