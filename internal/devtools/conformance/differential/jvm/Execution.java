import java.io.PrintWriter;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Links every class of a program and runs every probe, in a class loader of its own, and records
 * what happens. ../record.go describes the record.
 */
final class Execution extends ClassLoader {
    private static final MethodType PROBE = MethodType.methodType(void.class, Object.class);
    /** A cast resolves its class only for a non-null value, and a branch needs two values to take both edges. */
    private static final List<Object> PLAIN_ARGUMENTS = Arrays.asList(null, new Object(), "");
    private static final String PLAIN = "plain";

    private final Map<String, ClassNode> app;
    private final Map<String, ClassNode> classes;
    private final Map<String, byte[]> files;
    private final ClassReferences references;
    private final PrintWriter record;

    /** The error that each class gives when it is linked, as text. */
    private final Map<String, String> unlinkable = new HashMap<>();
    /** The classes that could not be defined during the current step. */
    private final Set<String> undefinable = new TreeSet<>();
    private final Map<String, Failure> failures = new LinkedHashMap<>();
    private final Map<String, Failure> firstFailures = new HashMap<>();
    private final Set<String> resolved = new TreeSet<>();

    Execution(Map<String, ClassNode> app, Map<String, ClassNode> library, PrintWriter record) {
        this.app = app;
        this.record = record;
        classes = new TreeMap<>(library);
        classes.putAll(app);
        references = new ClassReferences(classes.values());
        classes.values().forEach(Trace::instrument);
        files = OracleServer.serialize(classes);
        Trace.COMPLETED_SITES.clear();
        Trace.OBJECTS.clear();
    }

    void runProgram() throws ReflectiveOperationException {
        linkAll();
        PLAIN_ARGUMENTS.forEach(plain -> Trace.OBJECTS.put(PLAIN + Trace.OBJECTS.size(), plain));
        runAll("probe", "probe", 0);
        Trace.OBJECTS.keySet().forEach(name -> record.println("object\t" + name));
        // A class whose initialiser fails reports the cause only once, and a guard would catch it.
        runAll("guardedProbe", "probe", 0);
        int objectCount = Trace.OBJECTS.size();
        runAll("replica", "replica", 0);
        runAll("probe", "replica", objectCount);

        failures.values().forEach(failure -> record.println(failure.formatLine()));
        Trace.COMPLETED_SITES.forEach(site -> record.println("completed\t" + site));
        resolved.forEach(site -> record.println("resolved\t" + site));
        references.allocationSites.forEach(
                (name, sites) -> record.println("created\t" + name + "\t" + String.join(" ", sites)));
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("lib.") && !name.startsWith("app.")) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        byte[] file = files.get(name.replace('.', '/'));
        if (file == null) {
            throw new ClassNotFoundException(name);
        }
        try {
            return loaded != null ? loaded : defineClass(name, file, 0, file.length);
        } catch (LinkageError e) {
            undefinable.add(name);
            throw e;
        }
    }

    private void linkAll() throws ClassNotFoundException {
        for (String name : classes.keySet()) {
            undefinable.clear();
            try {
                Linker.link(loadClass(name.replace('/', '.')));
                record.println("linked\t" + name.replace('/', '.'));
            } catch (LinkageError e) {
                unlinkable.put(name, e.toString());
                Failure failure = new Failure(app.containsKey(name) ? "app" : "library", e);
                failure.stack.add(name.replace('/', '.'));
                failures.put(name, failure);
            }
        }
        unlinkable.keySet().forEach(name -> failures.get(name).addFailedClasses(Arrays.asList(name)));
    }

    /**
     * Runs the methods whose names start with prefix on each object from index firstObject on,
     * including the objects that they create.
     */
    private void runAll(String prefix, String origin, int firstObject) throws ReflectiveOperationException {
        List<MethodHandle> probes = new ArrayList<>();
        for (ClassNode c : classes.values()) {
            for (MethodNode m : c.methods) {
                if (m.name.startsWith(prefix) && !unlinkable.containsKey(c.name)) {
                    Class<?> ownerClass = loadClass(c.name.replace('/', '.'));
                    probes.add(Linker.TRUSTED.findStatic(ownerClass, m.name, PROBE));
                }
            }
        }
        for (int next = firstObject; next < Trace.OBJECTS.size(); next++) {
            String argument = new ArrayList<>(Trace.OBJECTS.keySet()).get(next);
            for (MethodHandle probe : probes) {
                undefinable.clear();
                try {
                    probe.invokeExact(Trace.OBJECTS.get(argument));
                } catch (Throwable thrown) {
                    recordFailure(thrown, origin, argument);
                }
            }
        }
    }

    private void recordFailure(Throwable thrown, String origin, String argument) {
        if (thrown instanceof NullPointerException) {
            // A null receiver is noticed only after the member has been resolved.
            resolved.add(thrown.getStackTrace()[0].getClassName() + ":" + thrown.getStackTrace()[0].getLineNumber());
        }
        boolean isRepeatedInitializerFailure =
                String.valueOf(thrown.getMessage()).startsWith("Could not initialize class");
        if (!(thrown instanceof Error) || thrown instanceof ExceptionInInitializerError
                || thrown instanceof StackOverflowError || isRepeatedInitializerFailure) {
            return;
        }
        List<String> stack = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            // Frames without a line are methods that the JVM generated in order to throw.
            if (classes.containsKey(frame.getClassName().replace('.', '/')) && frame.getLineNumber() > 0) {
                stack.add(frame.getClassName() + ":" + frame.getLineNumber());
            }
        }
        String site = stack.isEmpty() ? "" : stack.get(0);
        // The JVM caches a failed resolution, and rethrows the error without its cause and without
        // calling the class loader.
        Failure first = firstFailures.computeIfAbsent(site.split(":")[0] + thrown, key -> new Failure(origin, thrown));
        Failure failure = new Failure(origin, first.thrown);
        failure.stack.addAll(stack);
        failure.failedClasses.addAll(first.failedClasses);
        Set<String> named = references.bySite.getOrDefault(site, Collections.emptySet());
        if (failure.listCauses().stream()
                .noneMatch(t -> t instanceof NoClassDefFoundError && named.contains(t.getMessage()))) {
            failure.addFailedClasses(named);
        }
        String identity = origin + failure.stack + thrown.toString().replaceAll("\\$\\$Lambda\\S*", "");
        failures.computeIfAbsent(identity, key -> failure).arguments.add(argument);
    }

    private final class Failure {
        private final String origin;
        private final Throwable thrown;
        private final List<String> stack = new ArrayList<>();
        private final Set<String> failedClasses = new TreeSet<>(undefinable);
        private final Set<String> arguments = new TreeSet<>();

        Failure(String origin, Throwable thrown) {
            this.origin = origin;
            this.thrown = thrown;
        }

        /** Adds those of the classes and their supertypes that fail to link with the same error. */
        void addFailedClasses(Collection<String> names) {
            addFailedClasses(names, new HashSet<>());
        }

        private void addFailedClasses(Collection<String> names, Set<String> seen) {
            for (String name : names) {
                if (seen.add(name) && unlinkable.containsKey(name)) {
                    if (listCauses().stream().anyMatch(cause -> cause.toString().equals(unlinkable.get(name)))) {
                        failedClasses.add(name.replace('/', '.'));
                    }
                    addFailedClasses(Mutator.listSupertypes(classes.get(name)), seen);
                }
            }
        }

        /** A call site of invokedynamic wraps its linkage error. */
        private List<Throwable> listCauses() {
            List<Throwable> causes = new ArrayList<>();
            for (Throwable t = thrown; t != null; t = t.getCause()) {
                causes.add(t);
            }
            return causes;
        }

        String formatLine() {
            List<String> throwables = new ArrayList<>();
            List<String> messages = new ArrayList<>();
            for (Throwable t : listCauses()) {
                throwables.add(t.getClass().getName());
                messages.add(String.valueOf(t.getMessage())
                        .replaceAll("(?s)Current Frame:.*", "").replaceAll("\\s+", " "));
            }
            boolean dependsOnReceiver = arguments.stream().noneMatch(name -> name.startsWith(PLAIN));
            return String.join("\t", "threw", origin, String.join(" ", throwables), String.join("; ", messages),
                    String.join(" ", stack), String.join(" ", failedClasses),
                    dependsOnReceiver ? String.join(" ", arguments) : "");
        }
    }
}
