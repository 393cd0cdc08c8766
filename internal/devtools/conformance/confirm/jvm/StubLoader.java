import static org.objectweb.asm.Opcodes.*;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.CodeSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A single-use class loader with one class under test. It defines every other class of the JVM's class
 * path as a stub, without a static initialiser and with methods that only throw. So instructions link
 * as in the application, and none of its code can run.
 */
public final class StubLoader extends ClassLoader {
    private static final ClassLoader APPLICATION = ClassLoader.getSystemClassLoader();
    /** For each name, the platform's Class, the bytes of a stub class, or null. */
    private static final Map<String, Object> CLASSES_BY_NAME =
            new HashMap<>(Collections.singletonMap("StubLoader", StubLoader.class));

    private static final Object UNSAFE = Linker.readStaticField("sun.misc.Unsafe", "theUnsafe");

    private final ClassNode subject;

    StubLoader(ClassNode subject) {
        super(null);
        this.subject = subject;
    }

    static boolean hasClass(String name) {
        return lookUp(name) != null;
    }

    static boolean isPlatform(String name) {
        return lookUp(name) instanceof Class;
    }

    Class<?> loadSubject() throws ClassNotFoundException {
        return loadClass(subject.name.replace('/', '.'));
    }

    void link() throws ClassNotFoundException {
        Linker.link(loadSubject());
    }

    /** Allocates an instance of className in the loader of caller, without running a constructor. */
    public static Object allocate(Class<?> caller, String className) throws ReflectiveOperationException {
        Class<?> c = caller.getClassLoader().loadClass(className);
        return UNSAFE.getClass().getMethod("allocateInstance", Class.class).invoke(UNSAFE, c);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Object found = findLoadedClass(name);
        if (found == null) {
            found = name.replace('.', '/').equals(subject.name) ? write(subject) : lookUp(name);
        }
        if (found == null) {
            throw new ClassNotFoundException(name);
        }
        return found instanceof byte[] ? defineClass(name, (byte[]) found, 0, ((byte[]) found).length)
                : (Class<?>) found;
    }

    private static Object lookUp(String name) {
        if (!CLASSES_BY_NAME.containsKey(name)) {
            CLASSES_BY_NAME.put(name, queryApplicationLoader(name));
        }
        return CLASSES_BY_NAME.get(name);
    }

    /** The JVM's own loader decides what exists, and whether it is the platform's. */
    private static Object queryApplicationLoader(String name) {
        try {
            Class<?> real = APPLICATION.loadClass(name);
            CodeSource source = real.getProtectionDomain().getCodeSource();
            if (real.getClassLoader() != APPLICATION || source.getLocation().getProtocol().equals("jrt")) {
                return real;
            }
        } catch (ClassNotFoundException e) {
            return null;
        } catch (LinkageError | SecurityException e) {
            // The class exists, and its stub will throw the same error.
        }
        return write(createStub(read(name, ClassReader.SKIP_CODE), m -> false));
    }

    /** Reads the first copy of a class on the class path. */
    static ClassNode read(String name, int options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (InputStream in = APPLICATION.getResourceAsStream(name.replace('.', '/') + ".class")) {
            byte[] buffer = new byte[1 << 14];
            for (int n; (n = in.read(buffer)) > 0; ) {
                out.write(buffer, 0, n);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // ASM rejects versions that it does not know, though the format is the same.
        byte[] bytes = out.toByteArray();
        int major = bytes[7] & 0xFF;
        bytes[7] = V1_8;
        ClassNode c = new ClassNode();
        new ClassReader(bytes).accept(c, options);
        c.version = c.version & ~0xFFFF | major;
        return c;
    }

    /** Returns a copy of a class that has the code of the chosen methods only. */
    static ClassNode createStub(ClassNode c, Predicate<MethodNode> keep) {
        ClassNode copy = new ClassNode();
        copy.visit(c.version, c.access, c.name, null, c.superName, c.interfaces.toArray(new String[0]));
        copy.fields = c.fields;
        copy.nestHostClass = c.nestHostClass;
        copy.nestMembers = c.nestMembers;
        copy.permittedSubclasses = c.permittedSubclasses;
        for (MethodNode m : c.methods) {
            if (keep.test(m)) {
                copy.methods.add(m);
            } else if (!m.name.equals("<clinit>")) {
                MethodNode stub = new MethodNode(m.access & ~ACC_NATIVE, m.name, m.desc, null, null);
                if ((m.access & ACC_ABSTRACT) == 0) {
                    stub.visitInsn(ACONST_NULL);
                    stub.visitInsn(ATHROW);
                    stub.visitMaxs(1, Probe.MAX_SLOTS);
                }
                copy.methods.add(stub);
            }
        }
        return copy;
    }

    private static byte[] write(ClassNode c) {
        ClassWriter writer = new ClassWriter(0);
        c.accept(writer);
        return writer.toByteArray();
    }
}
