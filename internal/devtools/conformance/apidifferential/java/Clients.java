import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Generates every kind of client of one type. The JVM then decides which of them work with the old release. */
final class Clients {
    static final String NAME = "c/Client";
    static final List<String> METHOD_NAMES = List.of("m0", "m1", "m2");

    /** A class with a static method run, which receives an instance of the class if needsInstance. */
    record Client(String kind, String member, boolean needsInstance, byte[] code) {}

    private final Library library;
    private final int index;
    private final String owner;
    private final boolean isInterface;
    private final List<Client> clients = new ArrayList<>();

    private Clients(Library library, int index) {
        this.library = library;
        this.index = index;
        owner = Library.getName(index);
        isInterface = library.isInterface(index);
    }

    static List<Client> generate(Library library, int index) {
        Clients generator = new Clients(library, index);
        generator.addOutsiders();
        Library.Type type = library.types.get(index);
        boolean hasConstructor =
            type.members.values().stream().anyMatch(m -> m.name().equals("<init>") && m.rankAccess() >= 2);
        if (!type.isSealed && !type.hasAny(ACC_FINAL) && (generator.isInterface || hasConstructor)) {
            generator.addSubclasses();
        }
        return generator.clients;
    }

    private ClassWriter startClient(boolean isSubclass) {
        if (isSubclass && isInterface) {
            return Emitter.startClass(ACC_PUBLIC, NAME, Emitter.OBJECT, owner);
        }
        return Emitter.startClass(ACC_PUBLIC, NAME, isSubclass ? owner : Emitter.OBJECT);
    }

    private void add(String kind, String member, ClassWriter writer, Consumer<MethodVisitor> body) {
        Emitter.addMethod(writer, ACC_PUBLIC | ACC_STATIC, "run", Emitter.TAKES_OBJECT, body);
        clients.add(new Client(kind, member, kind.startsWith("implementer"), writer.toByteArray()));
    }

    private void addOutsiders() {
        add("literal", "", startClient(false), code -> code.visitLdcInsn(Type.getObjectType(owner)));
        for (int supertype : library.listSupertypes(index)) {
            if (!library.types.get(supertype).hasAny(ACC_PUBLIC)) {
                continue;
            }
            String target = Library.getName(supertype);
            add("conversion", "", startClient(false), code -> {
                // This is a cast that needs no instance.
                code.visitLdcInsn(Type.getObjectType(owner));
                code.visitLdcInsn(Type.getObjectType(target));
                code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Class", "asSubclass",
                    "(Ljava/lang/Class;)Ljava/lang/Class;", false);
            });
            ClassWriter writer = startClient(false);
            String descriptor = "(L" + owner + ";)L" + target + ";";
            MethodVisitor convert = writer.visitMethod(ACC_STATIC, "convert", descriptor, null, null);
            convert.visitVarInsn(ALOAD, 0);
            convert.visitInsn(ARETURN);
            convert.visitMaxs(0, 0);
            add("assignment", "", writer, code -> code.visitLdcInsn(Type.getObjectType(owner)));
        }
        for (Library.Member m : listMembers()) {
            if (m.name().equals("<init>")) {
                add("instantiation", m.name(), startClient(false), code -> instantiate(code, owner, m.descriptor()));
            } else {
                addMemberUses(m, false);
            }
        }
    }

    private void addSubclasses() {
        add("subclass", "", startClient(true), code -> {});
        for (Library.Member m : listMembers()) {
            if (!m.name().equals("<init>")) {
                addMemberUses(m, true);
                continue;
            }
            ClassWriter writer = startClient(true);
            Emitter.addMethod(writer, ACC_PUBLIC, m.name(), m.descriptor(), code -> {
                code.visitVarInsn(ALOAD, 0);
                callConstructor(code, owner, m.descriptor());
            });
            add("super constructor", m.name(), writer, code -> instantiate(code, NAME, m.descriptor()));
        }
        List<Library.Member> methods = METHOD_NAMES.stream()
            .flatMap(name -> library.findMethods(index, name).stream().limit(1)).toList();
        for (Library.Member m : methods) {
            if (m.rankAccess() >= 2 && !m.hasAny(ACC_STATIC)) {
                ClassWriter writer = startClient(true);
                Emitter.addMethod(writer, ACC_PUBLIC, m.name(), m.descriptor(), code -> {});
                add("override", m.name(), writer, code -> {});
            }
        }
        List<Library.Member> required = methods.stream().filter(m -> m.hasAny(ACC_ABSTRACT)).toList();
        if (required.stream().allMatch(m -> m.rankAccess() >= 2)) {
            METHOD_NAMES.forEach(name -> addImplementer(required, name));
        }
    }

    /** Adds a subclass with only the required methods, on which the library calls the method name. */
    private void addImplementer(List<Library.Member> required, String name) {
        ClassWriter writer = startClient(true);
        required.forEach(m -> Emitter.addMethod(writer, ACC_PUBLIC, m.name(), m.descriptor(), code -> {}));
        add("implementer", name, writer, code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESTATIC, Emitter.CALLER, name + "_" + index, Emitter.TAKES_OBJECT, false);
        });
    }

    private List<Library.Member> listMembers() {
        return library.listSupertypes(index).stream().flatMap(s -> library.types.get(s).members.values().stream())
            .filter(m -> m.rankAccess() >= 2 && (m.owner() == index || !m.name().equals("<init>"))).toList();
    }

    /** The receiver is null: the JVM links an instruction before it checks that. */
    private void addMemberUses(Library.Member m, boolean isSubclass) {
        boolean isStatic = m.hasAny(ACC_STATIC);
        String qualifier = isSubclass && !isStatic && !isInterface ? NAME : owner;
        String prefix = isSubclass ? "subclass " : "";
        if (m.name().startsWith("m")) {
            int opcode = isStatic ? INVOKESTATIC : isInterface ? INVOKEINTERFACE : INVOKEVIRTUAL;
            add(prefix + "call", m.name(), startClient(isSubclass), code -> {
                code.visitInsn(ACONST_NULL);
                code.visitMethodInsn(opcode, qualifier, m.name(), m.descriptor(), isInterface);
            });
            return;
        }
        add(prefix + "read", m.name(), startClient(isSubclass), code -> {
            code.visitInsn(ACONST_NULL);
            code.visitFieldInsn(isStatic ? GETSTATIC : GETFIELD, qualifier, m.name(), m.descriptor());
        });
        add(prefix + "write", m.name(), startClient(isSubclass), code -> {
            code.visitInsn(ACONST_NULL);
            code.visitInsn(ICONST_0);
            code.visitFieldInsn(isStatic ? PUTSTATIC : PUTFIELD, qualifier, m.name(), m.descriptor());
        });
    }

    private static void instantiate(MethodVisitor code, String className, String descriptor) {
        code.visitTypeInsn(NEW, className);
        callConstructor(code, className, descriptor);
    }

    private static void callConstructor(MethodVisitor code, String className, String descriptor) {
        if (descriptor.equals("(I)V")) {
            code.visitInsn(ICONST_0);
        }
        code.visitMethodInsn(INVOKESPECIAL, className, "<init>", descriptor, false);
    }
}
