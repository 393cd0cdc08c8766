import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

public class Host {
    public static void main(String[] args) throws Exception {
        System.out.println("started");
        URL[] urls = {new File("plugins/").toURI().toURL()};
        Class<?> plugin = new URLClassLoader(urls, null).loadClass("Plugin");
        plugin.getMethod("getAsInt").invoke(plugin.newInstance());
    }
}
