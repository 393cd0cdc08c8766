import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes random changes to a compiled library, of the kinds in chapter 13 of the JLS and chapter 5
 * of the JVMS, including binary compatible ones.
 *
 * <p>A changed class stays well formed. The library's other classes are left as they were, like
 * those of a second library that was built against the old version.
 *
 * <p>Each change takes a class and returns "KIND\tDETAIL", or null if it does not apply.
 */
final class Mutator {
    private static final String OBJECT = "java/lang/Object";
    private static final int VISIBILITY = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE;

    private final Random random;
    private final Map<String, ClassNode> library;
    private final List<ClassNode> allClasses = new ArrayList<>();
    private final List<Function<ClassNode, String>> changes = Arrays.asList(
            this::removeClass, this::removeClass, this::mismatchClassName, this::raiseVersion, this::flipClassAccess,
            this::makeClassFinal, this::makeClassAbstract, this::flipInterface, this::sealClass,
            this::removeNestAttributes, this::replaceSuperclass, this::replaceSuperclass, this::insertSuperclass,
            this::removeInterface, this::addInterface, this::addInterface,
            this::removeMethod, this::removeMethod, this::changeDescriptor, this::flipStaticMethod,
            this::changeMethodAccess, this::changeMethodAccess, this::changeMethodAccess, this::makeMethodFinal,
            this::makeMethodAbstract, this::makeMethodAbstract, this::moveMethod,
            this::addSameSignatureMethod, this::addSameSignatureMethod, this::addSameSignatureMethod,
            this::addAbstractMethod, this::addMethodMetadata,
            this::removeField, this::changeFieldType, this::flipStaticField, this::changeFieldAccess,
            this::makeFieldFinal, this::moveField, this::hideField);

    Mutator(Random random, Map<String, ClassNode> library, Map<String, ClassNode> app) {
        this.random = random;
        this.library = library;
        allClasses.addAll(library.values());
        allClasses.addAll(app.values());
    }

    /** Makes one change, or sometimes two or three, and returns their descriptions. */
    List<String> apply() {
        List<String> descriptions = new ArrayList<>();
        for (int changeCount = pick(Arrays.asList(1, 1, 1, 2, 2, 3)); descriptions.size() < changeCount; ) {
            Function<ClassNode, String> change = pick(changes);
            for (int attempt = 0; attempt < 10; attempt++) {
                ClassNode c = pickClass(any -> true);
                if (c == null) {
                    return descriptions;
                }
                String description = change.apply(c);
                if (description != null) {
                    descriptions.add(description + " in " + c.name);
                    break;
                }
            }
        }
        return descriptions;
    }

    private String removeClass(ClassNode c) {
        library.remove(c.name);
        return "remove class\tall";
    }

    private String mismatchClassName(ClassNode c) {
        if (random.nextBoolean()) {
            return null;
        }
        library.put(c.name, Edits.newClass(c.name + "Renamed", OBJECT));
        return "put another class in its file\tall";
    }

    private String raiseVersion(ClassNode c) {
        c.version = (int) Double.parseDouble(System.getProperty("java.class.version")) + random.nextInt(2);
        return "raise class version\tto " + c.version;
    }

    private String flipClassAccess(ClassNode c) {
        c.access ^= ACC_PUBLIC;
        return "change class access\tto " + formatVisibility(c.access);
    }

    private String makeClassFinal(ClassNode c) {
        if (hasAny(c.access, ACC_ABSTRACT | ACC_FINAL) || c.permittedSubclasses != null) {
            return null;
        }
        c.access |= ACC_FINAL;
        return "make class final\tall";
    }

    private String makeClassAbstract(ClassNode c) {
        if (hasAny(c.access, ACC_ABSTRACT | ACC_FINAL)) {
            return null;
        }
        c.access |= ACC_ABSTRACT;
        return "make class abstract\tall";
    }

    private String flipInterface(ClassNode c) {
        if (!isPlain(c)) {
            return null;
        }
        if (isInterface(c)) {
            Edits.toClass(c);
            return "turn interface into class\tall";
        }
        Edits.toInterface(c);
        return "turn class into interface\tall";
    }

    private String sealClass(ClassNode c) {
        if (hasAny(c.access, ACC_FINAL) || c.version < V17) {
            return null;
        }
        c.permittedSubclasses = allClasses.stream()
                .filter(sub -> listSupertypes(sub).contains(c.name) && random.nextInt(4) > 0)
                .map(sub -> sub.name)
                .collect(Collectors.toCollection(ArrayList::new));
        c.permittedSubclasses.add(c.name + "Absent");
        return "seal\tfor " + c.permittedSubclasses;
    }

    private String removeNestAttributes(ClassNode c) {
        if (c.nestHostClass == null && c.nestMembers == null) {
            return null;
        }
        c.nestHostClass = null;
        c.nestMembers = null;
        return "break up nest\tall";
    }

    /** The new superclass may be anything, even an interface or a subclass. */
    private String replaceSuperclass(ClassNode c) {
        ClassNode old = library.get(c.superName);
        String name = pick(Arrays.asList(OBJECT, old == null ? OBJECT : old.superName, pickClass(any -> true).name));
        if (!isPlain(c) || isInterface(c) || name.equals(c.superName) || name.equals(c.name)) {
            return null;
        }
        Edits.setSuperclass(c, name);
        return "replace superclass\tby " + name;
    }

    private String insertSuperclass(ClassNode c) {
        if (!isPlain(c) || isInterface(c) || library.containsKey(c.name + "Base")) {
            return null;
        }
        ClassNode base = Edits.newClass(c.name + "Base", c.superName);
        base.access &= random.nextBoolean() ? ~0 : ~ACC_PUBLIC;
        library.put(base.name, base);
        Edits.setSuperclass(c, base.name);
        return "insert superclass\t" + base.name;
    }

    private String removeInterface(ClassNode c) {
        String name = pick(c.interfaces);
        return isPlain(c) && c.interfaces.remove(name) ? "remove interface\t" + name : null;
    }

    private String addInterface(ClassNode c) {
        ClassNode other = pickClass(Mutator::isInterface);
        String name = pick(Arrays.asList("java/lang/Runnable", "lib/a/Absent"));
        if (other != null && random.nextInt(4) > 0) {
            name = other.name;
        }
        if (c.interfaces.contains(name) || name.equals(c.name)) {
            return null;
        }
        c.interfaces.add(name);
        return "add interface\t" + name;
    }

    private String removeMethod(ClassNode c) {
        MethodNode m = pickMethod(c, any -> true);
        return c.methods.remove(m) ? describe("remove", m, "") : null;
    }

    private String changeDescriptor(ClassNode c) {
        MethodNode m = pickMethod(c, any -> true);
        if (m == null) {
            return null;
        }
        String descriptor = isConstructor(m) || random.nextBoolean()
                ? "(Z" + m.desc.substring(1)
                : m.desc.substring(0, m.desc.indexOf(')')) + ")Ljava/lang/CharSequence;";
        if (Edits.findMethod(c, m.name, descriptor) != null) {
            return null;
        }
        m.desc = descriptor;
        Edits.resetBody(c, m);
        return describe("change descriptor of", m, "");
    }

    private String flipStaticMethod(ClassNode c) {
        MethodNode m = pickMethod(c, any -> !isConstructor(any));
        if (m == null) {
            return null;
        }
        m.access = (m.access ^ ACC_STATIC) & ~ACC_ABSTRACT;
        Edits.resetBody(c, m);
        return describe("flip static on", m, "");
    }

    private String changeMethodAccess(ClassNode c) {
        MethodNode m = pickMethod(c, any -> true);
        int access = pickVisibility(c);
        if (m == null || (m.access & VISIBILITY) == access || access == ACC_PRIVATE && hasAny(m.access, ACC_ABSTRACT)) {
            return null;
        }
        m.access = m.access & ~VISIBILITY | access;
        return describe("change access of", m, " to " + formatVisibility(access));
    }

    private String makeMethodFinal(ClassNode c) {
        MethodNode m = pickMethod(c, any -> !isConstructor(any) && !hasAny(any.access, ACC_ABSTRACT));
        if (m == null || isInterface(c)) {
            return null;
        }
        m.access |= ACC_FINAL;
        return describe("put final on", m, "");
    }

    private String makeMethodAbstract(ClassNode c) {
        MethodNode m = pickMethod(c,
                any -> !isConstructor(any) && !hasAny(any.access, ACC_STATIC | ACC_PRIVATE | ACC_FINAL));
        if (m == null || !hasAny(c.access, ACC_ABSTRACT)) {
            return null;
        }
        m.access = (m.access ^ ACC_ABSTRACT) & ~ACC_SYNCHRONIZED;
        Edits.resetBody(c, m);
        return describe("flip abstract on", m, "");
    }

    private String moveMethod(ClassNode c) {
        MethodNode m = pickMethod(c, any -> !isConstructor(any));
        ClassNode to = pickDirectRelative(c);
        if (m == null || to == null || !Edits.addMethod(to, m.access, m.name, m.desc)) {
            return null;
        }
        c.methods.remove(m);
        return describe("move", m, " to " + to.name);
    }

    /** Adds a method that some other class has too, and so may override, hide or conflict with it. */
    private String addSameSignatureMethod(ClassNode c) {
        MethodNode m = pickMethod(pick(allClasses), any -> any.name.matches("(m|self)\\d+"));
        int access = pick(Arrays.asList(ACC_PUBLIC, pickVisibility(c)))
                | pick(Arrays.asList(0, 0, ACC_ABSTRACT, ACC_FINAL, ACC_STATIC));
        if (m == null || !Edits.addMethod(c, access, m.name, m.desc)) {
            return null;
        }
        return describe("add", m, " with flags 0x" + Integer.toHexString(access));
    }

    private String addAbstractMethod(ClassNode c) {
        if (!hasAny(c.access, ACC_ABSTRACT) || !Edits.addMethod(c, ACC_PUBLIC | ACC_ABSTRACT, "added", "()V")) {
            return null;
        }
        MethodNode callback = pickMethod(c, m -> hasAny(m.access, ACC_STATIC)
                && m.desc.equals("(L" + c.name + ";)V") && m.name.startsWith("callback"));
        if (callback == null || random.nextInt(3) == 0) {
            return "add abstract method that nothing calls\tadded()V";
        }
        Edits.redirect(c, callback, "added");
        return "add abstract method and call it\tadded()V from " + callback.name;
    }

    private String addMethodMetadata(ClassNode c) {
        MethodNode m = pickMethod(c, any -> true);
        if (m == null) {
            return null;
        }
        m.exceptions.add(pick(Arrays.asList("java/io/IOException", "lib/a/Absent")));
        m.access |= ACC_DEPRECATED
                | (isInterface(c) || isConstructor(m) || hasAny(m.access, ACC_ABSTRACT) ? 0 : ACC_SYNCHRONIZED);
        return describe("add throws and synchronized to", m, "");
    }

    private String removeField(ClassNode c) {
        FieldNode f = pickField(c);
        return f == null ? null : "remove field\t" + Edits.renameField(c, f).name;
    }

    private String changeFieldType(ClassNode c) {
        FieldNode f = pickField(c);
        if (f == null) {
            return null;
        }
        f = Edits.renameField(c, f);
        Edits.addField(c, f.access, f.name, "Ljava/lang/CharSequence;");
        return "change type of field\t" + f.name;
    }

    private String flipStaticField(ClassNode c) {
        FieldNode f = pickField(c);
        if (f == null || isInterface(c)) {
            return null;
        }
        f = Edits.renameField(c, f);
        Edits.addField(c, f.access ^ ACC_STATIC, f.name, f.desc);
        return "flip static on field\t" + f.name;
    }

    private String changeFieldAccess(ClassNode c) {
        FieldNode f = pickField(c);
        int access = pickVisibility(c);
        if (f == null || isInterface(c) || (f.access & VISIBILITY) == access) {
            return null;
        }
        f.access = f.access & ~VISIBILITY | access;
        return "change access of field\t" + f.name + " to " + formatVisibility(access);
    }

    private String makeFieldFinal(ClassNode c) {
        FieldNode f = pickField(c);
        if (f == null || hasAny(f.access, ACC_FINAL)) {
            return null;
        }
        f.access |= ACC_FINAL;
        return "put final on field\t" + f.name;
    }

    private String moveField(ClassNode c) {
        FieldNode f = pickField(c);
        ClassNode to = pickDirectRelative(c);
        if (f == null || to == null || !Edits.addField(to, f.access, f.name, f.desc)) {
            return null;
        }
        return "move field\t" + Edits.renameField(c, f).name + " to " + to.name;
    }

    private String hideField(ClassNode c) {
        ClassNode relative = pickDirectRelative(c);
        FieldNode f = relative == null ? null : pickField(relative);
        int access = pickVisibility(c) | pick(Arrays.asList(0, ACC_STATIC));
        if (f == null || !Edits.addField(c, access, f.name, f.desc)) {
            return null;
        }
        return "add field\t" + f.name + " with flags 0x" + Integer.toHexString(access);
    }

    /** Picks a generated library class that has not been removed or replaced. */
    private ClassNode pickClass(Predicate<ClassNode> predicate) {
        return pick(library.values(),
                c -> library.get(c.name) == c && c.name.matches(".*L\\d+(Base)?") && predicate.test(c));
    }

    /** Picks a direct supertype or subtype. */
    private ClassNode pickDirectRelative(ClassNode c) {
        return pickClass(other -> listSupertypes(c).contains(other.name) || listSupertypes(other).contains(c.name));
    }

    private MethodNode pickMethod(ClassNode c, Predicate<MethodNode> predicate) {
        return pick(c.methods, m -> (m.name.matches("(m|self|callback)\\d+|run") || isConstructor(m) && isPlain(c))
                && predicate.test(m));
    }

    private FieldNode pickField(ClassNode c) {
        return pick(c.fields, f -> f.name.matches("[fK]\\d"));
    }

    private int pickVisibility(ClassNode c) {
        return pick(isInterface(c) ? Arrays.asList(ACC_PUBLIC, ACC_PRIVATE)
                : Arrays.asList(ACC_PUBLIC, ACC_PROTECTED, ACC_PROTECTED, 0, ACC_PRIVATE));
    }

    private <T> T pick(Collection<T> choices, Predicate<T> predicate) {
        return pick(choices.stream().filter(predicate).collect(Collectors.toList()));
    }

    private <T> T pick(List<T> choices) {
        return choices.isEmpty() ? null : choices.get(random.nextInt(choices.size()));
    }

    private static String describe(String verb, MethodNode m, String detail) {
        return verb + (isConstructor(m) ? " constructor\t" : " method\t") + m.name + m.desc + detail;
    }

    private static String formatVisibility(int access) {
        return hasAny(access, ACC_PUBLIC) ? "public"
                : hasAny(access, ACC_PROTECTED) ? "protected"
                : hasAny(access, ACC_PRIVATE) ? "private" : "package";
    }

    static List<String> listSupertypes(ClassNode c) {
        List<String> names = new ArrayList<>(c.interfaces);
        names.add(c.superName);
        return names;
    }

    /** Reports whether c is a class or interface, and not an enum, record or annotation type. */
    private static boolean isPlain(ClassNode c) {
        return !hasAny(c.access, ACC_ENUM | ACC_RECORD | ACC_ANNOTATION) && !c.superName.equals("java/lang/Record");
    }

    static boolean isInterface(ClassNode c) {
        return hasAny(c.access, ACC_INTERFACE);
    }

    static boolean isConstructor(MethodNode m) {
        return m.name.equals("<init>");
    }

    static boolean hasAny(int access, int anyOf) {
        return (access & anyOf) != 0;
    }
}
