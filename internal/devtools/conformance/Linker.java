import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/** Accesses JVM internals. From Java 9 on, java.lang.invoke must be opened to it. */
final class Linker {
    /** A lookup with access to every member of every class. */
    static final MethodHandles.Lookup TRUSTED =
            (MethodHandles.Lookup) readStaticField("java.lang.invoke.MethodHandles$Lookup", "IMPL_LOOKUP");

    private Linker() {}

    /**
     * Links a class, and so verifies it, by looking up a method handle. Unlike reflection that
     * loads no class that only a descriptor names, and unlike a use it runs no initialiser.
     */
    static void link(Class<?> c) {
        try {
            TRUSTED.findStatic(c, "no such method", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof LinkageError && !(e.getCause() instanceof NoSuchMethodError)) {
                throw (LinkageError) e.getCause();
            }
        }
    }

    static Object readStaticField(String className, String name) {
        try {
            Field field = Class.forName(className).getDeclaredField(name);
            field.setAccessible(true);
            return field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
