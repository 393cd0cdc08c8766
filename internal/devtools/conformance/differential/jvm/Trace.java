import static org.objectweb.asm.Opcodes.*;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Records the sites that the running program completes, and the objects that it creates. A site is
 * "CLASS:LINE". The instrumentation refers to no class of the program, so it changes no linkage.
 */
public final class Trace {
    static final Set<String> COMPLETED_SITES = new TreeSet<>();
    /** One object of each class, by the class's name or by the site of the lambda. */
    static final Map<String, Object> OBJECTS = new LinkedHashMap<>();

    private Trace() {}

    public static void recordCompletedSite(String site) {
        COMPLETED_SITES.add(site);
    }

    public static void recordObject(Object object, String constructorClass) {
        if (object.getClass().getName().equals(constructorClass)) {
            OBJECTS.putIfAbsent(constructorClass, object);
        }
    }

    public static void recordLambda(Object lambda, String site) {
        OBJECTS.putIfAbsent(site, lambda);
    }

    static String formatSite(ClassNode c, int line) {
        return c.name.replace('/', '.') + ":" + line;
    }

    static void instrument(ClassNode c) {
        Set<String> inConstructors = new TreeSet<>();
        for (MethodNode m : c.methods) {
            Set<String> sites = new TreeSet<>();
            String site = null;
            for (AbstractInsnNode instruction : m.instructions.toArray()) {
                int opcode = instruction.getOpcode();
                MethodNode added = new MethodNode();
                if (instruction instanceof LineNumberNode) {
                    site = formatSite(c, ((LineNumberNode) instruction).line);
                    if (Mutator.isConstructor(m)) {
                        inConstructors.add(site);
                    }
                    // The replica that follows a constructor has no super() call, so it does not
                    // complete the line.
                    if (!m.name.contains("replica") || !inConstructors.contains(site)) {
                        sites.add(site);
                    }
                } else if (opcode >= IRETURN && opcode <= RETURN) {
                    sites.forEach(completed -> emitTraceCall(added, "recordCompletedSite", "", completed));
                    if (Mutator.isConstructor(m)) {
                        added.visitVarInsn(ALOAD, 0);
                        emitTraceCall(added, "recordObject", "Ljava/lang/Object;", c.name.replace('/', '.'));
                    }
                    m.instructions.insertBefore(instruction, added.instructions);
                } else if (opcode == INVOKEDYNAMIC && createsProgramLambda((InvokeDynamicInsnNode) instruction)) {
                    added.visitInsn(DUP);
                    emitTraceCall(added, "recordLambda", "Ljava/lang/Object;", site);
                    m.instructions.insert(instruction, added.instructions);
                }
            }
        }
    }

    /** Lambdas that have only an interface of the platform are called immediately. */
    private static boolean createsProgramLambda(InvokeDynamicInsnNode call) {
        return call.bsm.getName().equals("altMetafactory")
                || call.bsm.getName().equals("metafactory")
                        && !Type.getReturnType(call.desc).getClassName().startsWith("java.");
    }

    private static void emitTraceCall(MethodNode code, String name, String parametersOnStack, String lastArgument) {
        code.visitLdcInsn(lastArgument);
        code.visitMethodInsn(INVOKESTATIC, "Trace", name, "(" + parametersOnStack + "Ljava/lang/String;)V", false);
    }
}
