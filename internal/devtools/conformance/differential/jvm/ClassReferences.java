import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** The classes that the instructions at each site name, and the sites that instantiate each class. */
final class ClassReferences extends MethodVisitor {
    final Map<String, Set<String>> bySite = new HashMap<>();
    final Map<String, Set<String>> allocationSites = new TreeMap<>();
    private ClassNode owner;
    private String site;

    ClassReferences(Iterable<ClassNode> classes) {
        super(Opcodes.ASM9);
        for (ClassNode c : classes) {
            owner = c;
            c.methods.forEach(m -> m.instructions.accept(this));
        }
    }

    @Override
    public void visitLineNumber(int line, Label start) {
        site = Trace.formatSite(owner, line);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        addReference(Type.getObjectType(type));
        if (opcode == Opcodes.NEW) {
            addAllocation(type);
        }
    }

    @Override
    public void visitFieldInsn(int opcode, String ownerClass, String name, String descriptor) {
        addReference(Type.getObjectType(ownerClass));
    }

    @Override
    public void visitMethodInsn(int opcode, String ownerClass, String name, String descriptor, boolean isInterface) {
        addReference(Type.getObjectType(ownerClass));
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        addReference(Type.getReturnType(descriptor));
        for (Object argument : arguments) {
            visitLdcInsn(argument);
        }
    }

    @Override
    public void visitLdcInsn(Object constant) {
        if (constant instanceof Type) {
            addReference((Type) constant);
        } else if (constant instanceof Handle) {
            Handle handle = (Handle) constant;
            addReference(Type.getObjectType(handle.getOwner()));
            if (handle.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
                addAllocation(handle.getOwner());
            }
        }
    }

    private void addReference(Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        if (element.getSort() == Type.OBJECT) {
            bySite.computeIfAbsent(site, key -> new TreeSet<>()).add(element.getInternalName());
        }
    }

    private void addAllocation(String type) {
        allocationSites.computeIfAbsent(type.replace('/', '.'), key -> new TreeSet<>()).add(site);
    }
}
