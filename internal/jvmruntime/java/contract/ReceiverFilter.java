package tass.runtime;

import java.lang.reflect.Method;

/**
 * Decides at run time whether a contract applies to a receiver: at a call site, or in a method that the
 * contract's class inherits. It compares class names, and so loads no class.
 */
public final class ReceiverFilter extends ClassValue<Boolean> {
    private final String type;
    /** The name of the empty method that a class declares if it checks the contract itself, or "". */
    private final String markerName;
    private final String name;
    private final String descriptor;

    ReceiverFilter(DataDecoder in) {
        type = in.readString();
        markerName = in.readString();
        name = in.readString();
        descriptor = in.readString();
    }

    /** Reports whether self is an instance of the contract's type that does not check the contract itself. */
    public boolean appliesTo(Object self) {
        return self != null && get(self.getClass());
    }

    @Override
    protected Boolean computeValue(Class<?> actual) {
        return isSubtype(actual) && !Mocks.isMockClass(actual.getName())
                && (markerName.isEmpty() || !isSelfChecking(actual));
    }

    private boolean isSubtype(Class<?> actual) {
        if (actual == null || actual.getName().equals(type)) {
            return actual != null;
        }
        for (Class<?> implemented : actual.getInterfaces()) {
            if (isSubtype(implemented)) {
                return true;
            }
        }
        return isSubtype(actual.getSuperclass());
    }

    private boolean isSelfChecking(Class<?> actual) {
        try {
            if (actual.getClassLoader() == null) {
                return false;
            }
            for (Class<?> owner = actual; owner != null; owner = owner.getSuperclass()) {
                if (declaresMethod(owner, markerName, "()V") || declaresMethod(owner, name, descriptor)) {
                    return declaresMethod(owner, markerName, "()V");
                }
            }
            return hasMarkedInterface(actual);
        } catch (LinkageError e) {
            // A method descriptor names a missing class. Heuristic: most such classes are woven.
            return true;
        }
    }

    private boolean hasMarkedInterface(Class<?> actual) {
        for (Class<?> implemented : actual.getInterfaces()) {
            if (declaresMethod(implemented, markerName, "()V") || hasMarkedInterface(implemented)) {
                return true;
            }
        }
        return actual.getSuperclass() != null && hasMarkedInterface(actual.getSuperclass());
    }

    private static boolean declaresMethod(Class<?> owner, String name, String descriptor) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && Linker.getDescriptor(method).equals(descriptor)) {
                return true;
            }
        }
        return false;
    }
}
