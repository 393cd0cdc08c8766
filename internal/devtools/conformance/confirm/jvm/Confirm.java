import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Reproduces errors on this JVM. For each line of the standard input, a ReportedError, it prints how
 * the error was confirmed (empty if it was not), a tab, and the throwables observed.
 */
public final class Confirm {
    private static final String NOT_FOUND = "java.lang.NoClassDefFoundError";

    private final ReportedError error;
    private final ClassNode source;
    private final List<MethodNode> methods;
    private final StringBuilder observedThrowables = new StringBuilder();

    private Confirm(ReportedError error, ClassNode source) {
        this.error = error;
        this.source = source;
        methods = source.methods.stream().filter(error::isIn).collect(Collectors.toList());
    }

    public static void serveRequests() throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream out = new PrintStream(System.out, false, "UTF-8");
        ClassNode source = null;
        for (String line; (line = in.readLine()) != null; ) {
            ReportedError error = new ReportedError(line);
            if (!StubLoader.hasClass(error.className)) {
                out.println("\tthe class path does not contain this class");
                continue;
            }
            if (source == null || !source.name.equals(error.className.replace('.', '/'))) {
                source = StubLoader.read(error.className, 0);
            }
            Confirm confirm = new Confirm(error, source);
            out.println(confirm.confirmError() + "\t"
                    + confirm.observedThrowables.toString().replaceAll("\\s+", " "));
        }
        out.flush();
    }

    private String confirmError() {
        if (error.analyzer.equals("encapsulation")) {
            return throwsReported(this::accessMember) ? "reflective access to the member throws it" : "";
        }
        if (error.analyzer.equals("metadata") && error.message.contains("values()")) {
            Throwable thrown = catchThrowable(
                    () -> new StubLoader(createStub()).loadClass(error.symbolClass).getMethod("values"));
            return thrown instanceof NoSuchMethodException ? "the enum has no values method" : "";
        }
        boolean loads = catchThrowable(() -> new StubLoader(createStub()).link()) == null;
        if (error.analyzer.equals("abstractmethod") && callFails()) {
            return "calling the method on such an object throws it";
        }
        if (isAboutClassItself() && throwsReported(() -> new StubLoader(createStub()).link())) {
            return "loading the class throws it";
        }
        for (MethodNode m : methods) {
            for (AbstractInsnNode instruction : error.findCandidateInstructions(m)) {
                if (throwsReported(() -> newProbe(loads, instruction, m).run())) {
                    return loads ? "the instruction throws it"
                            : "the instruction throws it, moved out of a class that does not load";
                }
            }
        }
        if (loads && !methods.isEmpty()
                && throwsReported(() -> new StubLoader(StubLoader.createStub(source, error::isIn)).link())) {
            return "verifying the method throws it";
        }
        if (error.throwable.equals(NOT_FOUND) && !StubLoader.hasClass(error.symbolClass)) {
            if (error.message.contains("declaration") && isDeclared()) {
                return "a declaration names the class, which is absent";
            }
            if (!loads && !methods.isEmpty()) {
                return "the class is absent, and the one that uses it does not load";
            }
        }
        // The verifier does not check assignments to interface types, and cannot run on a class that
        // does not load.
        boolean isUnverifiable = !loads || !error.throwable.equals("java.lang.VerifyError");
        if (error.analyzer.equals("assignability") && isUnverifiable
                && catchThrowable(this::requireNoSubtype) == null) {
            return "the class is not a subtype";
        }
        return "";
    }

    /** Accesses the reported member. The JDK treats this class and the corpus alike, as unnamed modules. */
    private void accessMember() throws ReflectiveOperationException {
        String name = error.symbol.replaceFirst("\\(.*", "");
        Class<?> owner = ClassLoader.getSystemClassLoader().loadClass(name.substring(0, name.lastIndexOf('.')));
        AccessibleObject reported = Stream.<AccessibleObject[]>of(
                        owner.getDeclaredFields(), owner.getDeclaredMethods(), owner.getDeclaredConstructors())
                .flatMap(Arrays::stream)
                .filter(member -> error.symbol.equals(name) ? member instanceof Field && hasName(member, name)
                        : member instanceof Executable && hasName(member, name)
                                && error.symbol.equals(name + formatParameters((Executable) member)))
                .findFirst().orElseThrow(() -> new NoSuchMethodException(error.symbol));
        if (error.message.startsWith("invoke ")) {
            // The access check precedes that of the arguments, which keeps the method from running.
            ((Method) reported).invoke(new Object(), new Object[Probe.MAX_SLOTS]);
        } else {
            reported.setAccessible(true);
        }
    }

    private static boolean hasName(AccessibleObject member, String qualifiedName) {
        return qualifiedName.endsWith(member instanceof Constructor ? ".<init>" : "." + ((Member) member).getName());
    }

    private static String formatParameters(Executable method) {
        return Arrays.stream(method.getParameterTypes()).map(Class::getTypeName)
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private void requireNoSubtype() throws ClassNotFoundException {
        StubLoader loader = new StubLoader(createStub());
        Class<?> from = loader.loadClass(error.message.substring(0, error.message.indexOf(' ')));
        if (loader.loadClass(error.symbolClass).isAssignableFrom(from)) {
            throw new IllegalStateException(from + " is a subtype");
        }
    }

    /** Reports whether the error concerns a supertype, the class version, or an override of a final method. */
    private boolean isAboutClassItself() {
        boolean isSupertype = error.symbolClass.replace('.', '/').equals(source.superName)
                || source.interfaces.contains(error.symbolClass.replace('.', '/'));
        return error.member.isEmpty() ? isSupertype || !error.throwable.equals(NOT_FOUND)
                : error.member.startsWith(error.symbolName + "(");
    }

    private boolean isDeclared() {
        return source.fields.stream().anyMatch(f -> f.name.equals(error.member) && error.isInDescriptor(f.desc))
                || methods.stream().anyMatch(m -> error.isInDescriptor(m.desc)
                        || m.exceptions.contains(error.symbolClass.replace('.', '/')));
    }

    /** Creates the object or lambda whose method is reported as missing, and calls the method. */
    private boolean callFails() {
        if (error.member.isEmpty()) {
            return throwsReported(() -> {
                // The caller needs access to the method, but cannot be defined in a platform package.
                String packageMember = StubLoader.isPlatform(error.symbolClass) ? source.name
                        : error.symbolClass.replace('.', '/');
                Probe probe = new Probe(Probe.newClassInPackageOf(packageMember));
                probe.emitAllocation(error.className);
                callAndRun(probe);
            });
        }
        return methods.stream().anyMatch(m -> error.listInstructionsOnLine(m).stream()
                .filter(instruction -> instruction.getOpcode() == Opcodes.INVOKEDYNAMIC)
                .anyMatch(lambda -> throwsReported(() -> callAndRun(newProbe(true, lambda, m)))));
    }

    private void callAndRun(Probe probe) throws ReflectiveOperationException {
        boolean isInterface = new StubLoader(createStub()).loadClass(error.symbolClass).isInterface();
        probe.emitCallOnResult(error.symbolClass.replace('.', '/'), isInterface, error.symbolName, error.descriptor);
        probe.run();
    }

    private Probe newProbe(boolean inPlace, AbstractInsnNode instruction, MethodNode from) {
        Probe probe = new Probe(inPlace ? createStub() : Probe.newClassInPackageOf(source.name));
        probe.emitInstruction(instruction, from);
        return probe;
    }

    private ClassNode createStub() {
        return StubLoader.createStub(source, m -> false);
    }

    private interface Action {
        void run() throws ReflectiveOperationException;
    }

    /**
     * Reports whether action throws the reported throwable. The JVM names only the first missing
     * class, so a missingclass error also requires that its class is absent.
     */
    private boolean throwsReported(Action action) {
        for (Throwable t = catchThrowable(action); t != null; t = t.getCause()) {
            // For two default methods HotSpot throws either this or its superclass, which the JVMS names.
            boolean isConflict = t instanceof AbstractMethodError && error.analyzer.equals("abstractmethod")
                    && error.throwable.equals(IncompatibleClassChangeError.class.getName());
            if (t.getClass().getName().equals(error.throwable) || isConflict) {
                return !error.analyzer.equals("missingclass") || !StubLoader.hasClass(error.symbolClass);
            }
        }
        return false;
    }

    private Throwable catchThrowable(Action action) {
        try {
            action.run();
            return null;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | InternalError e) {
            Throwable thrown = e instanceof ExceptionInInitializerError ? e.getCause() : e;
            observedThrowables.append(thrown.toString().split("\n")[0]).append("; ");
            return thrown;
        }
    }
}
