import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/**
 * Starts Confirm in a class loader of its own, so that the class path is the corpus's alone: many
 * applications have their own ASM. The arguments are Confirm's class path.
 */
final class Launcher {
    public static void main(String[] args) throws Exception {
        URL[] urls = new URL[args.length];
        for (int i = 0; i < args.length; i++) {
            urls[i] = new File(args[i]).toURI().toURL();
        }
        try (URLClassLoader loader = new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent())) {
            loader.loadClass("Confirm").getMethod("serveRequests").invoke(null);
        }
    }
}
