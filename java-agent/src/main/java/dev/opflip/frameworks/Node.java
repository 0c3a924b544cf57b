package dev.opflip.frameworks;

/** A test, or something that contains tests. */
public final class Node {
    public enum Kind {
        TEST,
        /** A container whose children share no objects. */
        DIVISIBLE,
        /** A container whose children may share objects. */
        INDIVISIBLE
    }

    /** Selects the node again. */
    public final String id;
    /** As reports spell it. */
    public final String name;
    /** The top-level test class that it belongs to, or empty. */
    public final String className;
    public final Framework framework;
    public final Kind kind;

    Node(String id, String name, String className, Framework framework, Kind kind) {
        this.id = id;
        this.name = name;
        this.className = className;
        this.framework = framework;
        this.kind = kind;
    }
}
