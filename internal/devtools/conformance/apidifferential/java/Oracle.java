import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Oracle DIRECTORY SEED COUNT writes SEED-old.jar and SEED-new.jar for each seed. For each client that works with
 * the old jar and fails with the new one, it prints a line with tab-separated fields: the seed, the class, its
 * supertypes, the member, the kind of client, and the error.
 */
public final class Oracle {
    /** This result only repeats that of a subclass or of an override, which identifies the member at fault. */
    private static final String UNLOADABLE_IMPLEMENTER = "unloadable";

    private Oracle() {}

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(ClassLoader parent, Map<String, byte[]> classes) {
            super(parent);
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] code = classes.get(name.replace('.', '/'));
            if (code == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, code, 0, code.length);
        }
    }

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        long firstSeed = Long.parseLong(args[1]);
        for (long seed = firstSeed; seed < firstSeed + Long.parseLong(args[2]); seed++) {
            runSeed(Path.of(args[0]), seed);
        }
    }

    private static void runSeed(Path directory, long seed) throws IOException, ReflectiveOperationException {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Library oldLibrary = Library.generate(random);
        Library newLibrary = oldLibrary;
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            newLibrary = newLibrary.mutate(random, true);
        }
        ClassLoader oldLoader = writeJar(oldLibrary, directory.resolve(seed + "-old.jar"));
        ClassLoader newLoader = writeJar(newLibrary, directory.resolve(seed + "-new.jar"));
        for (int index : oldLibrary.types.keySet()) {
            TreeSet<String> supertypes = new TreeSet<>();
            oldLibrary.listSupertypes(index).forEach(supertype -> supertypes.add("p.T" + supertype));
            for (Clients.Client client : Clients.generate(oldLibrary, index)) {
                String error = runClient(client, newLoader);
                boolean isFailure = !error.isEmpty() && !error.equals(UNLOADABLE_IMPLEMENTER);
                if (isFailure && runClient(client, oldLoader).isEmpty()) {
                    System.out.println(String.join("\t", Long.toString(seed), "p.T" + index,
                        String.join(",", supertypes), client.member(), client.kind(), error));
                }
            }
        }
    }

    private static ClassLoader writeJar(Library library, Path path) throws IOException {
        Map<String, byte[]> classes = Emitter.emitLibrary(library);
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(path))) {
            for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
                jar.putNextEntry(new ZipEntry(entry.getKey() + ".class"));
                jar.write(entry.getValue());
            }
        }
        return new Loader(null, classes);
    }

    /** Returns the name of the error that client throws, or "". */
    private static String runClient(Clients.Client client, ClassLoader library) throws ReflectiveOperationException {
        Throwable error;
        try {
            Class<?> loaded = Class.forName("c.Client", true, new Loader(library, Map.of(Clients.NAME, client.code())));
            Object instance = client.needsInstance() ? allocate(loaded) : null;
            loaded.getDeclaredMethod("run", Object.class).invoke(null, instance);
            return "";
        } catch (InvocationTargetException e) {
            error = e.getCause();
        } catch (LinkageError e) {
            if (client.needsInstance()) {
                return UNLOADABLE_IMPLEMENTER;
            }
            error = e;
        }
        return error instanceof NullPointerException ? "" : error.getClass().getName();
    }

    /** Calls no constructor, so that a change of one affects only its own clients. */
    private static Object allocate(Class<?> type) throws ReflectiveOperationException {
        Field unsafe = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        return unsafe.getType().getMethod("allocateInstance", Class.class).invoke(unsafe.get(null), type);
    }
}
