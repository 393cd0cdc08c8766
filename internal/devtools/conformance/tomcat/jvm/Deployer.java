import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.logging.LogManager;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.catalina.Container;
import org.apache.catalina.Wrapper;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.ContextConfig;
import org.apache.catalina.startup.Tomcat;
import org.apache.tomcat.util.scan.StandardJarScanner;

/**
 * Deploys wars in one embedded Tomcat, which has no connector. The arguments are Tomcat's base directory, and
 * directories that each hold app.war and container.jar. It prints one line for each: "ok", or the failure.
 */
final class Deployer {
    private Deployer() {}

    public static void main(String[] args) throws Exception {
        LogManager.getLogManager().reset();
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(args[0]);
        tomcat.getHost();
        tomcat.start();
        try {
            for (int i = 1; i < args.length; i++) {
                System.out.println(deployWar(tomcat, Path.of(args[i])));
            }
        } finally {
            tomcat.stop(); // or its threads keep the JVM running
        }
    }

    private static String deployWar(Tomcat tomcat, Path directory) throws Exception {
        ContextConfig config = new ContextConfig();
        config.setDefaultWebXml(tomcat.noDefaultWebXmlPath());
        StandardContext context = new StandardContext();
        context.setPath("/" + directory.getFileName());
        context.setDocBase(directory.resolve("app.war").toString());
        context.setUnpackWAR(false);
        context.addLifecycleListener(config);
        ((StandardJarScanner) context.getJarScanner()).setScanClassPath(false);

        // A loader for each war keeps the constraints of one from affecting the next.
        URL[] libraries = {directory.resolve("container.jar").toUri().toURL()};
        try (URLClassLoader shared = new URLClassLoader(libraries, Deployer.class.getClassLoader())) {
            loadAllClasses(shared, directory.resolve("container.jar"));
            context.setParentClassLoader(shared);
            tomcat.getHost().addChild(context);
            if (!context.getState().isAvailable()) {
                return "the context did not start";
            }
            callServlets(context);
            return "ok";
        } catch (Exception | LinkageError | InternalError e) { // a lambda's bootstrap wraps its LinkageError
            Throwable cause = e;
            while (cause.getCause() != null && !(cause instanceof LinkageError)) {
                cause = cause.getCause();
            }
            return cause.toString().lines().findFirst().orElseThrow();
        } finally {
            tomcat.getHost().removeChild(context);
        }
    }

    /** Loads the container's classes, as its other applications may have done. */
    private static void loadAllClasses(ClassLoader loader, Path jar) throws Exception {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (String path : zip.stream().map(ZipEntry::getName).filter(p -> p.endsWith(".class")).toList()) {
                try {
                    loader.loadClass(path.substring(0, path.lastIndexOf('.')).replace('/', '.'));
                } catch (NoClassDefFoundError e) {
                    // Its superclass is only in the war, which fails too if it uses the class.
                }
            }
        }
    }

    private static void callServlets(StandardContext context) throws Exception {
        ClassLoader previous = context.bind(false, null);
        try {
            for (Container child : context.findChildren()) {
                Wrapper wrapper = (Wrapper) child;
                var servlet = wrapper.allocate();
                try {
                    servlet.service(null, null);
                } finally {
                    wrapper.deallocate(servlet); // or undeploying waits two seconds for it
                }
            }
        } finally {
            context.unbind(false, previous);
        }
    }
}
