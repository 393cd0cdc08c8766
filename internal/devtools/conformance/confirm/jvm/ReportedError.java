import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** An error that tass reports, with the fields of its JSON report. */
final class ReportedError {
    final String analyzer;
    final String className;
    final String member;
    final int line;
    final String symbol;
    final String descriptor;
    final String throwable;
    final String message;
    /** The class that the symbol is, or is a member of. */
    final String symbolClass;
    /** The name of the symbol, if it is a member. */
    final String symbolName;

    ReportedError(String tabSeparated) {
        String[] fields = tabSeparated.split("\t", -1);
        analyzer = fields[0];
        className = fields[1];
        member = fields[2];
        line = Integer.parseInt(fields[3]);
        symbol = fields[4];
        String name = symbol.replaceFirst("\\(.*", "");
        descriptor = fields[5];
        throwable = fields[6];
        message = fields[7];
        symbolClass = descriptor.isEmpty() ? name : name.substring(0, name.lastIndexOf('.'));
        symbolName = descriptor.isEmpty() ? "" : name.substring(name.lastIndexOf('.') + 1);
    }

    boolean isIn(MethodNode m) {
        return member.startsWith(m.name + "(") && member.equals(Arrays.stream(Type.getArgumentTypes(m.desc))
                .map(Type::getClassName).collect(Collectors.joining(", ", m.name + "(", ")")));
    }

    /** Returns the instructions of a method that are on the error's line. */
    List<AbstractInsnNode> listInstructionsOnLine(MethodNode m) {
        List<AbstractInsnNode> found = new ArrayList<>();
        boolean isOnLine = line == 0;
        for (AbstractInsnNode instruction : m.instructions) {
            if (instruction instanceof LineNumberNode) {
                // One instruction can start several lines.
                isOnLine = ((LineNumberNode) instruction).line == line || line == 0
                        || isOnLine && instruction.getPrevious() instanceof LineNumberNode;
            } else if (isOnLine) {
                found.add(instruction);
            }
        }
        return found;
    }

    /**
     * Returns the instructions on the error's line that refer to its symbol, and an instanceof for a
     * catch type that does.
     */
    List<AbstractInsnNode> findCandidateInstructions(MethodNode m) {
        List<AbstractInsnNode> found =
                listInstructionsOnLine(m).stream().filter(this::isNamedBy).collect(Collectors.toList());
        if (analyzer.equals("access") && m.tryCatchBlocks.stream().anyMatch(handler -> isClass(handler.type))) {
            found.add(new TypeInsnNode(Opcodes.INSTANCEOF, symbolClass.replace('.', '/')));
        }
        return found;
    }

    private boolean isNamedBy(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) instruction;
            return isMember(call.owner, call.name, call.desc);
        } else if (instruction instanceof FieldInsnNode) {
            FieldInsnNode use = (FieldInsnNode) instruction;
            return isMember(use.owner, use.name, use.desc);
        } else if (instruction instanceof InvokeDynamicInsnNode) {
            InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) instruction;
            return isInDescriptor(call.desc) || isConstant(call.bsm)
                    || Arrays.stream(call.bsmArgs).anyMatch(this::isConstant);
        } else if (instruction instanceof LdcInsnNode) {
            return isConstant(((LdcInsnNode) instruction).cst);
        } else if (instruction instanceof MultiANewArrayInsnNode) {
            return isClass(((MultiANewArrayInsnNode) instruction).desc);
        }
        return instruction instanceof TypeInsnNode && isClass(((TypeInsnNode) instruction).desc);
    }

    private boolean isConstant(Object constant) {
        if (constant instanceof Handle) {
            Handle handle = (Handle) constant;
            return isMember(handle.getOwner(), handle.getName(), handle.getDesc()) || isInDescriptor(handle.getDesc());
        }
        return constant instanceof Type && isInDescriptor(((Type) constant).getDescriptor());
    }

    /** The symbol may name the class that declares a member, where the instruction names a subclass. */
    private boolean isMember(String owner, String name, String type) {
        if (!descriptor.isEmpty()) {
            return name.equals(symbolName) && type.equals(descriptor);
        }
        // A signature-polymorphic call resolves the classes of its descriptor.
        return isClass(owner) || owner.matches("java/lang/invoke/(Method|Var)Handle") && isInDescriptor(type);
    }

    private boolean isClass(String internalName) {
        return internalName != null && isInDescriptor(Type.getObjectType(internalName).getDescriptor());
    }

    boolean isInDescriptor(String text) {
        return descriptor.isEmpty() && text.contains("L" + symbolClass.replace('.', '/') + ";");
    }
}
