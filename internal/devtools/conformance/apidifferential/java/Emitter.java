import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/** Writes the class files of a library. */
final class Emitter {
    static final String OBJECT = "java/lang/Object";
    /** Has a method for each type and method name, by which the library calls back an implementer. */
    static final String CALLER = "p/Caller";
    static final String TAKES_OBJECT = "(Ljava/lang/Object;)V";
    /** The descriptor of a package-private constructor that every class has, for its subclasses in the library. */
    private static final String INTERNAL_CONSTRUCTOR = "(F)V";

    private Emitter() {}

    static Map<String, byte[]> emitLibrary(Library library) {
        Map<String, byte[]> classes = new TreeMap<>();
        library.types.keySet().forEach(index -> classes.put(Library.getName(index), emitType(library, index)));
        classes.put(CALLER, emitCaller(library));
        return classes;
    }

    static ClassWriter startClass(int flags, String name, String superclass, String... interfaces) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, flags, name, null, superclass, interfaces);
        return writer;
    }

    /** Adds a method that returns nothing or zero after body, which may leave values on the stack. */
    static void addMethod(ClassWriter writer, int flags, String name, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor method = writer.visitMethod(flags, name, descriptor, null, null);
        if ((flags & ACC_ABSTRACT) == 0) {
            body.accept(method);
            method.visitInsn(ICONST_0);
            method.visitInsn(descriptor.endsWith("V") ? RETURN : IRETURN);
            method.visitMaxs(0, 0);
        }
    }

    private static byte[] emitType(Library library, int index) {
        Library.Type type = library.types.get(index);
        String superclass = type.supertypes.stream().filter(s -> !library.isInterface(s))
            .map(Library::getName).findAny().orElse(OBJECT);
        ClassWriter writer = startClass(type.flags, Library.getName(index), superclass,
            type.supertypes.stream().filter(library::isInterface).map(Library::getName).toArray(String[]::new));
        library.types.forEach((other, subtype) -> {
            if (type.isSealed && subtype.supertypes.contains(index)) {
                writer.visitPermittedSubclass(Library.getName(other));
            }
        });
        Consumer<MethodVisitor> callSuper = code -> {
            code.visitVarInsn(ALOAD, 0);
            if (!superclass.equals(OBJECT)) {
                code.visitInsn(FCONST_0);
            }
            String descriptor = superclass.equals(OBJECT) ? "()V" : INTERNAL_CONSTRUCTOR;
            code.visitMethodInsn(INVOKESPECIAL, superclass, "<init>", descriptor, false);
        };
        if (!library.isInterface(index)) {
            addMethod(writer, 0, "<init>", INTERNAL_CONSTRUCTOR, callSuper);
        }
        for (Library.Member m : type.members.values()) {
            if (m.name().startsWith("f")) {
                writer.visitField(m.flags(), m.name(), m.descriptor(), null, null);
            } else {
                Consumer<MethodVisitor> body = m.name().equals("<init>") ? callSuper : code -> {};
                addMethod(writer, m.flags(), m.name(), m.descriptor(), body);
            }
        }
        return writer.toByteArray();
    }

    private static byte[] emitCaller(Library library) {
        ClassWriter writer = startClass(ACC_PUBLIC, CALLER, OBJECT);
        for (int index = 0; index < Library.TYPE_COUNT; index++) {
            for (String name : Clients.METHOD_NAMES) {
                int owner = index;
                addMethod(writer, ACC_PUBLIC | ACC_STATIC, name + "_" + index, TAKES_OBJECT,
                    code -> emitCallback(code, library, owner, name));
            }
        }
        return writer.toByteArray();
    }

    private static void emitCallback(MethodVisitor code, Library library, int index, String name) {
        List<Library.Member> methods = library.types.containsKey(index) ? library.findMethods(index, name) : List.of();
        if (methods.isEmpty() || methods.get(0).hasAny(ACC_STATIC | ACC_PRIVATE)) {
            return;
        }
        // The reference names the declaring type, since a private method of a superclass could hide the method.
        Library.Member m = methods.get(0);
        boolean isInterface = library.isInterface(m.owner());
        code.visitVarInsn(ALOAD, 0);
        code.visitTypeInsn(CHECKCAST, Library.getName(m.owner()));
        code.visitMethodInsn(isInterface ? INVOKEINTERFACE : INVOKEVIRTUAL, Library.getName(m.owner()), name,
            m.descriptor(), isInterface);
    }
}
