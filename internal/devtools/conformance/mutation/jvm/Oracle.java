import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Loads and links each class from standard input, in a new class loader that also defines the classes of the jars
 * in the arguments. It prints one line for each: "ok", or the error and its message.
 */
public final class Oracle extends ClassLoader {
    private static final Map<String, ZipFile> JARS_BY_PATH = new HashMap<>();
    private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();

    private final String mutantName;
    private final byte[] mutant;

    private Oracle(String mutantName, byte[] mutant) {
        super(getSystemClassLoader().getParent());
        this.mutantName = mutantName;
        this.mutant = mutant;
    }

    public static void main(String[] jars) throws Exception {
        for (String path : jars) {
            ZipFile jar = new ZipFile(path);
            for (ZipEntry entry : Collections.list(jar.entries())) {
                JARS_BY_PATH.putIfAbsent(entry.getName(), jar);
            }
        }
        DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
        for (int count = in.readInt(); count > 0; count--) {
            String name = in.readUTF().replace('/', '.');
            byte[] mutant = new byte[in.readInt()];
            in.readFully(mutant);
            System.out.println(new Oracle(name, mutant).linkMutant());
        }
    }

    private String linkMutant() throws ClassNotFoundException {
        try {
            Linker.link(loadClass(mutantName));
            return "ok";
        } catch (LinkageError | SecurityException e) {
            return e.getClass().getName() + " " + String.valueOf(e.getMessage()).replaceAll("\\s+", " ");
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] data = name.equals(mutantName)
                ? mutant
                : CLASS_FILES.computeIfAbsent(name.replace('.', '/') + ".class", Oracle::readEntry);
        if (data == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, data, 0, data.length);
    }

    private static byte[] readEntry(String path) {
        ZipFile jar = JARS_BY_PATH.get(path);
        if (jar == null) {
            return null;
        }
        ZipEntry entry = jar.getEntry(path);
        try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
            byte[] data = new byte[(int) entry.getSize()];
            in.readFully(data);
            return data;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
