package tass.runtime;

import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/** The agent's access to the JDK: it defines check classes in the bootstrap loader, and retransforms JDK classes. */
final class AgentPlatform {
    private static final ClassLoader PLATFORM_LOADER = ClassLoader.getSystemClassLoader().getParent();

    /** The JDK's types whose methods have contracts. */
    private final Set<String> typeNames = new HashSet<>();
    /** The name and class file of each check class that has been received, but not defined. */
    private final Queue<byte[][]> undefinedClasses = new ArrayDeque<>();
    private final Set<String> definedNames = new HashSet<>();
    /** Lookup.defineClass and a Lookup or, on Java 8, Unsafe.defineClass and the Unsafe. */
    private Method defineMethod;
    private Object definer;

    AgentPlatform(String typeList) throws ReflectiveOperationException {
        if (!typeList.isEmpty()) {
            typeNames.addAll(Arrays.asList(typeList.split("\n")));
        }
        try {
            defineMethod = MethodHandles.Lookup.class.getMethod("defineClass", byte[].class);
            definer = MethodHandles.lookup();
        } catch (NoSuchMethodException e) {
            Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            definer = instance.get(null);
            defineMethod = definer.getClass().getMethod("defineClass", String.class, byte[].class, int.class,
                    int.class, ClassLoader.class, ProtectionDomain.class);
        }
    }

    boolean hasContracts() {
        return !typeNames.isEmpty();
    }

    /** Reports whether a class belongs to the JDK. Its tools, such as javac, are in the system class loader. */
    static boolean isPlatformClass(ClassLoader loader, ProtectionDomain domain) {
        URL source = domain == null || domain.getCodeSource() == null ? null : domain.getCodeSource().getLocation();
        return loader == null || loader == PLATFORM_LOADER
                || source != null && source.getProtocol().equals("jrt") && source.getPath().startsWith("/jdk.");
    }

    /** Is called under the agent's lock, and so must load no class. */
    void addCheckClass(byte[] name, byte[] classFile) {
        synchronized (undefinedClasses) {
            undefinedClasses.add(new byte[][] {name, classFile});
        }
    }

    private byte[][] pollCheckClass() {
        synchronized (undefinedClasses) {
            return undefinedClasses.poll();
        }
    }

    /** Defines the check classes that have been added, in the class loader of the runtime. */
    synchronized void defineCheckClasses() throws ReflectiveOperationException {
        for (byte[][] next; (next = pollCheckClass()) != null; ) {
            byte[] classFile = next[1];
            if (!definedNames.add(Agent.decodeUtf8(next[0]))) {
                continue; // tass has restarted
            }
            if (definer instanceof MethodHandles.Lookup) {
                defineMethod.invoke(definer, (Object) classFile);
            } else {
                defineMethod.invoke(definer, null, classFile, 0, classFile.length, Agent.class.getClassLoader(), null);
            }
        }
    }

    /** Weaves the JDK's classes that were loaded before the transformer was added. */
    void retransformClasses(Instrumentation instrumentation) throws UnmodifiableClassException {
        boolean hasInterface = false;
        for (String name : typeNames) {
            try {
                // The JVM does not transform a class that a transformer loads, so none of these may load later.
                hasInterface |= Class.forName(name, false, ClassLoader.getSystemClassLoader()).isInterface();
            } catch (ClassNotFoundException e) {
                continue; // the run-time image lacks its module, so nothing can call it
            }
        }
        List<Class<?>> affected = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            // An abstract class may implement a method for a subclass that adds the interface.
            boolean mayImplement = hasInterface && !type.isInterface() && Modifier.isAbstract(type.getModifiers());
            if ((mayImplement || hasContractSupertype(type)) && instrumentation.isModifiableClass(type)
                    && isPlatformClass(type.getClassLoader(), null) && type.getName().indexOf('/') < 0) {
                affected.add(type);
            }
        }
        if (!affected.isEmpty()) {
            instrumentation.retransformClasses(affected.toArray(new Class<?>[0]));
        }
    }

    private boolean hasContractSupertype(Class<?> type) {
        if (type == null || typeNames.contains(type.getName())) {
            return type != null;
        }
        for (Class<?> implemented : type.getInterfaces()) {
            if (hasContractSupertype(implemented)) {
                return true;
            }
        }
        return hasContractSupertype(type.getSuperclass());
    }
}
