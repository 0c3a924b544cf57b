package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import dev.opflip.runtime.Protocol.NodeKind;

/** A test, or something that contains tests. */
public final class Node {
    /** Selects the node again. */
    public final String id;
    /** As reports spell it. */
    public final String name;
    /** The top-level test class that it belongs to, or empty. */
    public final String className;
    public final Framework framework;
    public final NodeKind kind;

    Node(String id, String name, String className, Framework framework, NodeKind kind) {
        this.id = id;
        this.name = name;
        this.className = className;
        this.framework = framework;
        this.kind = kind;
    }
}
