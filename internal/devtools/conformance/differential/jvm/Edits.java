import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Edits that leave a class as a compiler could have written it. */
final class Edits {
    /** Code that was not compiled from the source gets lines of its own, from this one on. */
    private static final int FIRST_NEW_LINE = 1000;

    private Edits() {}

    static ClassNode newClass(String name, String superclass) {
        ClassNode c = new ClassNode();
        c.visit(V1_8, ACC_PUBLIC | ACC_SUPER, name, null, superclass, null);
        addMethod(c, ACC_PUBLIC, "<init>", "()V");
        return c;
    }

    static void setSuperclass(ClassNode c, String name) {
        for (MethodNode m : c.methods) {
            for (AbstractInsnNode instruction : m.instructions) {
                // A constructor's first call is to super(), and a bridge may call the superclass too.
                if (instruction.getOpcode() == INVOKESPECIAL && ((MethodInsnNode) instruction).owner.equals(c.superName)
                        && (Mutator.isConstructor(m) || Mutator.hasAny(m.access, ACC_BRIDGE))) {
                    ((MethodInsnNode) instruction).owner = name;
                    break;
                }
            }
        }
        c.superName = name;
    }

    static void toInterface(ClassNode c) {
        c.access = c.access & ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;
        c.superName = "java/lang/Object";
        c.fields.removeIf(f -> !Mutator.hasAny(f.access, ACC_STATIC));
        c.fields.forEach(f -> f.access = ACC_PUBLIC | ACC_STATIC | ACC_FINAL);
        c.methods.removeIf(Mutator::isConstructor);
        for (MethodNode m : c.methods) {
            m.access = m.access & (ACC_STATIC | ACC_ABSTRACT)
                    | (Mutator.hasAny(m.access, ACC_PRIVATE) ? ACC_PRIVATE : ACC_PUBLIC);
            resetBody(c, m);
        }
    }

    static void toClass(ClassNode c) {
        c.access = c.access & ~ACC_INTERFACE | ACC_SUPER;
        c.methods.forEach(m -> resetBody(c, m));
        addMethod(c, ACC_PUBLIC, "<init>", "()V");
    }

    static MethodNode findMethod(ClassNode c, String name, String descriptor) {
        return c.methods.stream().filter(m -> m.name.equals(name) && m.desc.equals(descriptor)).findAny().orElse(null);
    }

    /** Adds a method that does nothing, unless the class has it already or cannot have it. */
    static boolean addMethod(ClassNode c, int access, String name, String descriptor) {
        boolean fitsInterface = Mutator.hasAny(access, ACC_PUBLIC | ACC_PRIVATE)
                && !Mutator.hasAny(access, ACC_FINAL | ACC_SYNCHRONIZED);
        boolean mayBeAbstract = Mutator.hasAny(c.access, ACC_ABSTRACT) && !Mutator.hasAny(access, ACC_PRIVATE);
        if (findMethod(c, name, descriptor) != null || Mutator.isInterface(c) && !fitsInterface
                || Mutator.hasAny(access, ACC_ABSTRACT) && !mayBeAbstract) {
            return false;
        }
        MethodNode m = new MethodNode(access, name, descriptor, null, null);
        c.methods.add(m);
        resetBody(c, m);
        return true;
    }

    /** Gives a method a minimal body for its flags and descriptor. */
    static void resetBody(ClassNode c, MethodNode m) {
        m.instructions.clear();
        m.tryCatchBlocks = new ArrayList<>();
        m.localVariables = null;
        if (Mutator.hasAny(m.access, ACC_ABSTRACT)) {
            return;
        }
        startLine(m, FIRST_NEW_LINE + c.methods.indexOf(m));
        if (Mutator.isConstructor(m)) {
            m.visitVarInsn(ALOAD, 0);
            m.visitMethodInsn(INVOKESPECIAL, c.superName, "<init>", "()V", false);
        }
        Type result = Type.getReturnType(m.desc);
        if (result.getSort() != Type.VOID) {
            m.visitInsn(result.getSort() == Type.INT ? ICONST_0
                    : result.getSort() == Type.LONG ? LCONST_0 : ACONST_NULL);
        }
        m.visitInsn(result.getOpcode(IRETURN));
    }

    /** Makes a static method do nothing but call a method of its class on its first argument. */
    static void redirect(ClassNode c, MethodNode caller, String callee) {
        resetBody(c, caller);
        MethodNode call = new MethodNode();
        startLine(call, 2 * FIRST_NEW_LINE);
        call.visitVarInsn(ALOAD, 0);
        boolean onInterface = Mutator.isInterface(c);
        call.visitMethodInsn(onInterface ? INVOKEINTERFACE : INVOKEVIRTUAL, c.name, callee, "()V", onInterface);
        caller.instructions.insert(call.instructions);
    }

    /** Adds a field, unless the class has it already or cannot have it. */
    static boolean addField(ClassNode c, int access, String name, String descriptor) {
        if (c.fields.stream().anyMatch(f -> f.name.equals(name) && f.desc.equals(descriptor))) {
            return false;
        }
        int flags = Mutator.isInterface(c) ? ACC_PUBLIC | ACC_STATIC | ACC_FINAL : access;
        return c.fields.add(new FieldNode(flags, name, descriptor, null, null));
    }

    /** Renames f and the references to it in c, which removes it for other classes. Returns the old declaration. */
    static FieldNode renameField(ClassNode c, FieldNode f) {
        FieldNode old = new FieldNode(f.access, f.name, f.desc, null, null);
        f.name += "Renamed" + c.fields.indexOf(f);
        for (MethodNode m : c.methods) {
            for (AbstractInsnNode instruction : m.instructions) {
                if (instruction instanceof FieldInsnNode) {
                    FieldInsnNode use = (FieldInsnNode) instruction;
                    if (use.owner.equals(c.name) && use.name.equals(old.name) && use.desc.equals(old.desc)) {
                        use.name = f.name;
                    }
                }
            }
        }
        return old;
    }

    private static void startLine(MethodNode m, int line) {
        Label start = new Label();
        m.visitLabel(start);
        m.visitLineNumber(line, start);
    }
}
