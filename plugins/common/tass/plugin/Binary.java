package tass.plugin;

import java.io.File;
import java.util.Locale;

/** Locates the tass binary whose version is that of the plugin. */
public final class Binary {
    public static final String GROUP = "tass";
    public static final String ARTIFACT = "tass";
    /** The extension of the artifact on every platform. */
    public static final String EXTENSION = "exe";

    private static final String SYSTEM = System.getProperty("os.name").toLowerCase(Locale.ROOT);

    private Binary() {}

    /** Returns the classifier of this platform's artifact. The names are those of protoc's artifacts. */
    public static String getClassifier() {
        String architecture = System.getProperty("os.arch").replace("amd64", "x86_64").replace("aarch64", "aarch_64");
        return SYSTEM.replaceFirst("^(mac|darwin).*", "osx").replaceFirst("^windows.*", "windows") + "-" + architecture;
    }

    public static String getCoordinates() {
        return String.join(":", GROUP, ARTIFACT, Version.VALUE, getClassifier()) + "@" + EXTENSION;
    }

    public static TassException createResolutionError(Exception cause) {
        return new TassException("cannot resolve the binary " + getCoordinates()
                + "; install it, or set the parameter executable to a path or to tass", cause);
    }

    /** Returns the file of a resolved artifact. Repositories store no file modes. */
    public static File makeExecutable(File file) {
        if (!file.canExecute() && !file.setExecutable(true, false)) {
            throw new TassException("cannot make " + file + " executable; set the parameter executable to a copy");
        }
        return file;
    }

    /** Resolves a path against {@code directory}, or a name without a directory against {@code searchPath}. */
    public static File findExecutable(String executable, File directory, String searchPath) {
        if (new File(executable).getParent() != null) {
            return directory.toPath().resolve(executable).toFile();
        }
        String name = SYSTEM.startsWith("windows") && !executable.endsWith(".exe") ? executable + ".exe" : executable;
        for (String entry : String.valueOf(searchPath).split(File.pathSeparator)) {
            File file = new File(entry, name).getAbsoluteFile();
            if (file.isFile() && file.canExecute()) {
                return file;
            }
        }
        throw new TassException("the executable " + executable + " is not on the PATH");
    }

    /** Fails unless {@code file}, which is {@code origin} or a copy of it, has the version of the plugin. */
    public static void requireVersion(File file, File origin) {
        String output = String.join(" ", new Command(file, null, "version").readOutput());
        if (!output.equals("tass version " + Version.VALUE)) {
            throw new TassException("version mismatch: the plugin is " + Version.VALUE + ", but " + origin
                    + " prints \"" + output + "\"; use the same version of both");
        }
    }
}
