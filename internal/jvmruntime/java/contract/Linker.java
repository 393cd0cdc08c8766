package tass.runtime;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Links the string constants of woven code to objects. Classes for Java 7 or later link once, with
 * invokedynamic, and so need no added field or initializer. Older classes do a lookup on each use.
 */
public final class Linker {
    /** Equal constants link to the same object, across classes and jars. */
    private static final Map<String, Object> CONSTANTS = new ConcurrentHashMap<>();
    private static final ClassValue<Map<String, MethodHandle>> HANDLES = new ClassValue<Map<String, MethodHandle>>() {
        @Override
        protected Map<String, MethodHandle> computeValue(Class<?> host) {
            return new ConcurrentHashMap<>();
        }
    };

    private Linker() {}

    /** The bootstrap method. The name selects linkMember ("access") or linkConstant. */
    public static CallSite bootstrap(MethodHandles.Lookup host, String name, MethodType type, String... parts)
            throws ReflectiveOperationException {
        String data = String.join("", parts);
        return new ConstantCallSite(
                name.equals("access") ? linkMember(host, data) : MethodHandles.constant(type.returnType(),
                        linkConstant(data)));
    }

    /** Returns the ProtocolMonitor or ReceiverFilter that data describes. */
    public static Object linkConstant(String data) {
        Object constant = CONSTANTS.get(data);
        if (constant == null) {
            ThreadContext context = ThreadContext.suspendPlatformChecks(); // they may need this constant
            try {
                DataDecoder in = new DataDecoder(data);
                boolean isFilter = in.readString().equals("ReceiverFilter");
                CONSTANTS.putIfAbsent(data, isFilter ? new ReceiverFilter(in) : ProtocolMonitor.readMonitor(in));
            } finally {
                ThreadContext.resumeChecks(context);
            }
            constant = CONSTANTS.get(data);
        }
        return constant;
    }

    /** Returns a handle for a member that is inaccessible to host, with reference types erased to Object. */
    public static MethodHandle linkMember(MethodHandles.Lookup host, String data) throws ReflectiveOperationException {
        Map<String, MethodHandle> handles = HANDLES.get(host.lookupClass());
        MethodHandle handle = handles.get(data);
        if (handle == null) {
            handle = findHandle(new DataDecoder(data), host);
            handle = handle.asType(handle.type().erase());
            handles.put(data, handle);
        }
        return handle;
    }

    private static MethodHandle findHandle(DataDecoder in, MethodHandles.Lookup host)
            throws ReflectiveOperationException {
        // A check class is in the bootstrap loader, but its predicates may name the application's classes.
        ClassLoader hostLoader = host.lookupClass().getClassLoader();
        ClassLoader loader = hostLoader != null ? hostLoader : ClassLoader.getSystemClassLoader();
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?> owner = Class.forName(in.readString(), false, loader);
        String name = in.readString();
        String descriptor = in.readString();
        if (name.equals("class")) {
            return MethodHandles.constant(Object.class, owner);
        }
        if (descriptor.isEmpty()) { // isInstance or cast
            return lookup.unreflect(Class.class.getMethod(name, Object.class)).bindTo(owner);
        }
        if (!descriptor.startsWith("(")) {
            return lookup.unreflectGetter(makeAccessible(owner.getDeclaredField(name), host));
        }
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && getDescriptor(method).equals(descriptor)) {
                return lookup.unreflect(makeAccessible(method, host)).asFixedArity();
            }
        }
        throw new NoSuchMethodException(owner.getName() + "." + name + descriptor);
    }

    static String getDescriptor(Method method) {
        return MethodType.methodType(method.getReturnType(), method.getParameterTypes()).toMethodDescriptorString();
    }

    /** Calls setAccessible with host as the caller, since the runtime may be in another module. */
    private static <T extends AccessibleObject> T makeAccessible(T member, MethodHandles.Lookup host) {
        try {
            member.setAccessible(true);
        } catch (RuntimeException denied) {
            try {
                host.findVirtual(member.getClass(), "setAccessible", MethodType.methodType(void.class, boolean.class))
                        .invoke(member, true);
            } catch (Throwable e) {
                throw denied;
            }
        }
        return member;
    }
}
