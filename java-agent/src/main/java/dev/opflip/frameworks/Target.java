package dev.opflip.frameworks;

import dev.opflip.runtime.Protocol.Framework;
import java.util.List;

/** A test class to run: the given tests of it, or all if there are no ids. */
public final class Target {
    final Framework framework;
    final String className;
    final List<String> ids;

    public Target(Framework framework, String className, List<String> ids) {
        this.framework = framework;
        this.className = className;
        this.ids = ids;
    }
}
