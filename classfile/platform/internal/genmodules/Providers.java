import java.nio.charset.Charset;
import java.nio.file.spi.FileSystemProvider;
import java.security.Provider;
import java.security.Security;
import java.util.Locale;

/** Prints a line "kind/name module" for each name by which the running JDK looks up a provider. */
public final class Providers {
    private static final String ALIAS_PREFIX = "Alg.Alias.";

    private Providers() {}

    public static void main(String[] args) {
        for (Charset charset : Charset.availableCharsets().values()) {
            printName("Charset", charset.name(), charset);
            charset.aliases().forEach(alias -> printName("Charset", alias, charset));
        }
        for (FileSystemProvider provider : FileSystemProvider.installedProviders()) {
            printName("FileSystem", provider.getScheme(), provider);
        }
        for (Provider provider : Security.getProviders()) {
            printName("Provider", provider.getName(), provider);
            provider.getServices().forEach(service -> printName(service.getType(), service.getAlgorithm(), provider));
            for (String key : provider.stringPropertyNames()) {
                if (key.startsWith(ALIAS_PREFIX)) {
                    String[] typeAndAlias = key.substring(ALIAS_PREFIX.length()).split("\\.", 2);
                    printName(typeAndAlias[0], typeAndAlias[1], provider);
                }
            }
        }
    }

    private static void printName(String kind, String name, Object provider) {
        String module = provider.getClass().getModule().getName();
        System.out.println(kind + "/" + name.toLowerCase(Locale.ROOT) + " " + module);
    }
}
