package dev.opflip.agent;

import dev.opflip.runtime.Protocol;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.opflip.Agents;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.zip.CRC32;

/** Gives each class that has marks its current form, at load and at every retransform, in every loader. */
final class Transformer implements ClassFileTransformer, Agents.Listener {
    private final Channel channel;
    private final Instrumentation instrumentation;
    private final Set<String> markedClasses;
    private final Set<String> patchedClasses;
    /** By class name, then by the checksum of the bytes that a loader offered. Empty bytes leave those alone. */
    private final Map<String, Map<Integer, byte[]>> forms = new ConcurrentHashMap<>();
    /** The checksums at load, because a retransform may start from other bytes. */
    private final Map<ClassLoader, Map<String, Integer>> loaded = new WeakHashMap<>();
    private volatile boolean swapping;
    private Predicate<String> isOrigin;

    Transformer(Channel channel, Instrumentation instrumentation, Set<String> markedClasses,
            Set<String> patchedClasses) {
        this.channel = channel;
        this.instrumentation = instrumentation;
        this.markedClasses = markedClasses;
        this.patchedClasses = patchedClasses;
    }

    /** Leaves alone the classes from a URL that fails the test. */
    void onlyFrom(Predicate<String> test) {
        isOrigin = test;
    }

    void start() throws UnmodifiableClassException {
        Agents.reportTo(this);
        instrumentation.addTransformer(this, true);
        List<Class<?>> hooked = new ArrayList<>();
        for (Class<?> type : instrumentation.getInitiatedClasses(null)) {
            if (patchedClasses.contains(internalName(type))) {
                hooked.add(type);
            }
        }
        instrumentation.retransformClasses(hooked.toArray(new Class<?>[0]));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
            byte[] bytes) {
        try {
            byte[] form = null;
            if (markedClasses.contains(name) && isFromAnOrigin(domain)) {
                form = form(name, checksum(loader, name, bytes, redefined == null || !swapping), redefined == null,
                        bytes);
            } else if (patchedClasses.contains(name)) {
                form = channel.ask(new Message(Protocol.HOOK).putString(name).putBytes(bytes)).getBytes();
            }
            return form == null || form.length == 0 ? null : form;
        } catch (RuntimeException | LinkageError e) {
            // The JVM would swallow it, and load the class unchanged.
            channel.fault(e);
            return null;
        }
    }

    private boolean isFromAnOrigin(ProtectionDomain domain) {
        return isOrigin == null || domain == null || domain.getCodeSource() == null
                || isOrigin.test(String.valueOf(domain.getCodeSource().getLocation()));
    }

    @Override
    public byte[] transformed(String name, byte[] before, byte[] after, boolean isLoading) {
        Map<Integer, byte[]> variants = markedClasses.contains(name) ? forms.get(name) : null;
        if (variants == null || variants.containsValue(after)) {
            return after;
        }
        byte[] form = channel.ask(new Message(Protocol.TRANSFORMED).putString(name).putBoolean(isLoading)
                .putBytes(before).putBytes(after)).getBytes();
        return form.length == 0 ? after : form;
    }

    /** Call it once the agents of the command line have started, since it must come after them. */
    void watchOtherAgents(Set<String> projectClasses) {
        instrumentation.addTransformer(new UnchangedClasses(this, projectClasses), true);
    }

    /** Whether these are the very bytes that it gave, and no other agent has asked for the class again. */
    boolean isOwnWork(String name, boolean redefined, byte[] bytes) {
        Map<Integer, byte[]> variants = forms.get(name);
        return (swapping || !redefined) && variants != null && variants.containsValue(bytes);
    }

    /** Fetches these classes' forms anew, and hot-swaps the copies that are in use. */
    void swap(Collection<String> names) throws UnmodifiableClassException {
        Set<String> dotted = new HashSet<>();
        for (String name : names) {
            forms.remove(name);
            dotted.add(name.replace('/', '.'));
        }
        List<Class<?>> copies = new ArrayList<>();
        for (ClassLoader loader : loaders()) {
            for (Class<?> type : instrumentation.getInitiatedClasses(loader)) {
                if (type.getClassLoader() == loader && dotted.contains(type.getName())) {
                    copies.add(type);
                }
            }
        }
        swapping = true;
        instrumentation.retransformClasses(copies.toArray(new Class<?>[0]));
        swapping = false;
    }

    private synchronized List<ClassLoader> loaders() {
        return new ArrayList<>(loaded.keySet());
    }

    /** Of the bytes that were loaded, or that another agent has since put in their place. */
    private synchronized int checksum(ClassLoader loader, String name, byte[] bytes, boolean areNew) {
        Map<String, Integer> checksums = loaded.get(loader);
        if (checksums == null) {
            checksums = new HashMap<>();
            loaded.put(loader, checksums);
        }
        if (areNew || !checksums.containsKey(name)) {
            CRC32 crc = new CRC32();
            crc.update(bytes);
            checksums.put(name, (int) crc.getValue());
        }
        return checksums.get(name);
    }

    private byte[] form(String name, int checksum, boolean loading, byte[] offered) {
        Map<Integer, byte[]> variants = forms.get(name);
        if (variants == null) {
            variants = new ConcurrentHashMap<>();
            forms.put(name, variants);
        }
        byte[] form = variants.get(checksum);
        if (form == null) {
            Message question = new Message(Protocol.FORM).putString(name).putInt(checksum).putBoolean(loading)
                    .putBytes(offered);
            form = channel.ask(question).getBytes();
            variants.put(checksum, form);
        }
        return form;
    }

    static String internalName(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
