import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.*;
import java.util.zip.*;

/** Links every class of the given jars. Prints those that fail verification, and the count of the others. */
public class VerifyClasses {
    public static void main(String[] jars) throws Exception {
        List<URL> urls = new ArrayList<>();
        SortedSet<String> names = new TreeSet<>();
        for (String jar : jars) {
            urls.add(new File(jar).toURI().toURL());
            try (ZipFile zip = new ZipFile(jar)) {
                zip.stream().map(ZipEntry::getName)
                        .filter(name -> name.matches("(?!META-INF|tass/|module-info).*\\.class"))
                        .forEach(names::add);
            }
        }
        ClassLoader loader = new URLClassLoader(urls.toArray(new URL[0]),
                ClassLoader.getSystemClassLoader().getParent());
        int verified = 0;
        for (String name : names) {
            try {
                // Reflection links a class without initialising it.
                Class.forName(name.replace(".class", "").replace('/', '.'), false, loader).getDeclaredMethods();
                verified++;
            } catch (VerifyError | ClassFormatError e) {
                System.out.println(name + " " + e);
            } catch (LinkageError e) {
                System.out.println(name + " " + e.getClass().getName());
            }
        }
        System.out.println(verified + " classes verify");
    }
}
