package dev.opflip.agent;

import java.lang.instrument.ClassFileTransformer;
import java.opflip.Discards;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Knows which of the project's classes run just the code that opflip gave them. In any other, such as
 * one that Mockito spies on, foreign code may see a result that its caller throws away.
 */
final class UnchangedClasses implements ClassFileTransformer, Predicate<Class<?>> {
    private final Transformer transformer;
    private final Set<String> projectClasses;
    /** False once any copy of the class has been touched. */
    private final Map<String, Boolean> unchanged = new ConcurrentHashMap<>();

    UnchangedClasses(Transformer transformer, Set<String> projectClasses) {
        this.transformer = transformer;
        this.projectClasses = projectClasses;
        Discards.trust(this);
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
            byte[] bytes) {
        if (!projectClasses.contains(name)) {
            return null;
        }
        if (transformer.isOwnWork(name, redefined != null, bytes)) {
            unchanged.putIfAbsent(name, true);
        } else {
            unchanged.put(name, false);
            Discards.trust(this);
        }
        return null;
    }

    /** Whether the class is the project's, and all of the project's above it are unchanged and come first. */
    @Override
    public boolean test(Class<?> type) {
        boolean belowIsOwn = true;
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            String name = Transformer.internalName(each);
            boolean isOwn = projectClasses.contains(name);
            if (isOwn ? !belowIsOwn || !unchanged.getOrDefault(name, false) : each == type) {
                return false;
            }
            belowIsOwn = isOwn;
        }
        return true;
    }
}
