import java.io.DataInputStream;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Loads and verifies each entry of a zip, and prints "ok" or what is thrown. */
public class Load extends ClassLoader {
    public static void main(String[] arguments) throws Exception {
        try (ZipFile zip = new ZipFile(arguments[0])) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                byte[] bytes = new byte[(int) entry.getSize()];
                new DataInputStream(zip.getInputStream(entry)).readFully(bytes);
                System.out.println(loadAndLink(bytes));
            }
        }
    }

    private static String loadAndLink(byte[] bytes) {
        try {
            new Load().defineClass(null, bytes, 0, bytes.length).getDeclaredFields();
            return "ok";
        } catch (LinkageError e) {
            return e.getClass().getSimpleName();
        }
    }
}
