package tass.runtime;

/** Recognizes Mockito's mocks. No constructor has initialized a mock, and its methods are stubs. */
final class Mocks {
    private Mocks() {}

    /** Reports whether className is that of a subclass that Mockito generates. */
    static boolean isMockClass(String className) {
        return className.contains("$MockitoMock$");
    }

    /** Reports whether object is a mock other than a spy. An inline mock has no class of its own, so this asks. */
    static boolean isMock(Object object) {
        ClassLoader loader = object == null ? null : object.getClass().getClassLoader();
        if (loader == null) {
            return false;
        }
        try {
            Object details = Class.forName("org.mockito.Mockito", false, loader)
                    .getMethod("mockingDetails", Object.class).invoke(null, object);
            Class<?> type = Class.forName("org.mockito.MockingDetails", false, loader);
            return (Boolean) type.getMethod("isMock").invoke(details)
                    && !(Boolean) type.getMethod("isSpy").invoke(details);
        } catch (ReflectiveOperationException | LinkageError e) {
            return false;
        }
    }
}
