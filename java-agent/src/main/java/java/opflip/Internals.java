package java.opflip;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.function.Consumer;

/** Reflection into the JDK. Packages are opened to the boot runtime alone, so tests gain no access. */
public final class Internals {
    private static Consumer<Class<?>> opener;
    private static Object unsafe;
    private static Method shouldBeInitialized;

    private Internals() {
    }

    public static void openPackagesWith(Consumer<Class<?>> packageOpener) {
        opener = packageOpener;
    }

    static <T extends AccessibleObject & Member> T open(T member) {
        try {
            member.setAccessible(true);
        } catch (RuntimeException closed) {
            opener.accept(member.getDeclaringClass());
            member.setAccessible(true);
        }
        return member;
    }

    public static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        return open(owner.getDeclaredField(name));
    }

    static Object read(Object target, String name) throws ReflectiveOperationException {
        for (Class<?> type = target.getClass(); true; type = type.getSuperclass()) {
            try {
                return field(type, name).get(target);
            } catch (NoSuchFieldException inherited) {
                if (type == Object.class) {
                    throw inherited;
                }
            }
        }
    }

    /** Reading a static field would run the initialiser, so ask first. */
    public static boolean isInitialised(Class<?> type) throws ReflectiveOperationException {
        if (shouldBeInitialized == null) {
            boolean java8 = "1.8".equals(System.getProperty("java.specification.version"));
            Class<?> unsafeClass = Class.forName(java8 ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe");
            unsafe = field(unsafeClass, "theUnsafe").get(null);
            shouldBeInitialized = open(unsafeClass.getMethod("shouldBeInitialized", Class.class));
        }
        return !(Boolean) shouldBeInitialized.invoke(unsafe, type);
    }
}
