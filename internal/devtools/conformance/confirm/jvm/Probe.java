import static org.objectweb.asm.Opcodes.*;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Writes code that performs one instruction of the corpus on nulls and zeros, as the static
 * initialiser of a stub class.
 */
final class Probe {
    /** Enough for any method's arguments, and for an object under construction. */
    static final int MAX_SLOTS = 260;
    private static final String MARKER = "(Ljava/lang/Void;Ljava/lang/Void;)V";

    private final ClassNode host;
    private final MethodNode code;

    /** The host must be a stub. It is changed so that it can hold any probe. */
    Probe(ClassNode host) {
        this.host = host;
        if ((host.version & 0xFFFF) < V1_5) {
            host.version = V1_5; // for ldc of a class
            host.access = (host.access & ACC_INTERFACE) == 0
                    ? host.access
                    : host.access & ~ACC_SUPER | ACC_ABSTRACT;
        }
        code = addMethod(ACC_STATIC, "<clinit>", "()V");
    }

    /** Returns an empty class in a package, whose code has the package's access. */
    static ClassNode newClassInPackageOf(String name) {
        ClassNode c = new ClassNode();
        c.visit(V1_8, ACC_SUPER, name + "$Neighbour", null, "java/lang/Object", null);
        return c;
    }

    void run() throws ReflectiveOperationException {
        code.visitInsn(RETURN);
        StubLoader loader = new StubLoader(host);
        Class.forName(loader.loadSubject().getName(), true, loader);
    }

    /** Leaves the instruction's result, if any, on the stack. */
    void emitInstruction(AbstractInsnNode instruction, MethodNode from) {
        if (instruction instanceof MethodInsnNode) {
            emitCall((MethodInsnNode) instruction, from);
        } else if (instruction instanceof FieldInsnNode) {
            int opcode = instruction.getOpcode();
            if (opcode == GETFIELD || opcode == PUTFIELD) {
                code.visitInsn(ACONST_NULL);
            }
            if (opcode == PUTFIELD || opcode == PUTSTATIC) {
                pushZero(code, Type.getType(((FieldInsnNode) instruction).desc));
            }
            instruction.accept(code);
        } else if (instruction instanceof InvokeDynamicInsnNode) {
            pushArguments(code, ((InvokeDynamicInsnNode) instruction).desc);
            instruction.accept(code);
        } else if (instruction instanceof LdcInsnNode || instruction.getOpcode() == NEW) {
            instruction.accept(code);
        } else {
            // The other opcodes only resolve a class, which checkcast skips for null, so use ldc.
            code.visitLdcInsn(Type.getObjectType(instruction instanceof TypeInsnNode
                    ? ((TypeInsnNode) instruction).desc
                    : ((MultiANewArrayInsnNode) instruction).desc));
        }
    }

    /** Puts an object of a class on the stack. */
    void emitAllocation(String className) {
        code.visitLdcInsn(Type.getObjectType(host.name));
        code.visitLdcInsn(className);
        code.visitMethodInsn(INVOKESTATIC, "StubLoader", "allocate",
                "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Object;", false);
    }

    /** Calls a method on the object that is on the stack. */
    void emitCallOnResult(String owner, boolean isInterface, String name, String descriptor) {
        code.visitTypeInsn(CHECKCAST, owner);
        pushArguments(code, descriptor);
        code.visitMethodInsn(isInterface ? INVOKEINTERFACE : INVOKEVIRTUAL, owner, name, descriptor, isInterface);
    }

    private void emitCall(MethodInsnNode call, MethodNode from) {
        boolean constructs = call.name.equals("<init>");
        if (constructs && from.name.equals("<init>") && call.owner.equals(host.superName)) {
            // Only a constructor can call super(...).
            MethodNode constructor = addMethod(ACC_PRIVATE, "<init>", MARKER);
            constructor.visitVarInsn(ALOAD, 0);
            pushArguments(constructor, call.desc);
            call.accept(constructor);
            constructor.visitInsn(RETURN);
            host.access &= ~ACC_ABSTRACT;
            call = new MethodInsnNode(INVOKESPECIAL, host.name, "<init>", MARKER, false);
        }
        if (constructs) {
            code.visitTypeInsn(NEW, call.owner);
        } else if (call.getOpcode() != INVOKESTATIC) {
            code.visitInsn(ACONST_NULL);
        }
        pushArguments(code, call.desc);
        call.accept(code);
    }

    private MethodNode addMethod(int access, String name, String descriptor) {
        MethodNode m = new MethodNode(access, name, descriptor, null, null);
        m.visitMaxs(MAX_SLOTS, MAX_SLOTS);
        host.methods.add(m);
        return m;
    }

    private static void pushArguments(MethodNode code, String descriptor) {
        for (Type type : Type.getArgumentTypes(descriptor)) {
            pushZero(code, type);
        }
    }

    private static void pushZero(MethodNode code, Type type) {
        int[] zeroOpcodes = {ICONST_0, LCONST_0, FCONST_0, DCONST_0, ACONST_NULL};
        code.visitInsn(zeroOpcodes[type.getOpcode(ILOAD) - ILOAD]);
    }
}
