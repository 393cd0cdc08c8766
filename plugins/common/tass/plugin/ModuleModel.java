package tass.plugin;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One module of the build model, whose format docs/plugins.md describes. */
public final class ModuleModel {
    private static final int FORMAT_VERSION = 1;
    /** Matches a single version, and no range or selector. */
    private static final Pattern FIXED_VERSION = Pattern.compile("(?!latest\\.|LATEST|RELEASE)[\\w.+~-]*\\w");

    private final Map<String, Object> members = new LinkedHashMap<>();
    private final List<Object> artifacts = new ArrayList<>();
    private final List<Object> edges = new ArrayList<>();

    public ModuleModel(String name, Collection<?> classes, Collection<?> sources) {
        members.putAll(createObject("name", name, "classes", classes, "sources", sources));
        members.putAll(createObject("artifacts", artifacts, "edges", edges));
    }

    /** Sets a member of the module. A null value is omitted. */
    public void setMember(String key, Object value) {
        members.put(key, value);
    }

    public void setAndroid(File platform, int minApi, File desugarConfig) {
        setMember("android", createObject("platform", platform, "minApi", minApi, "desugarConfig", desugarConfig));
    }

    public void addArtifact(File file, String component, String scope) {
        artifacts.add(createObject("file", file, "component", component, "scope", scope));
    }

    /** Adds a declared dependency. {@code from} is empty for the module itself. */
    public void addEdge(String from, String to, String declaredVersion) {
        boolean isEvicted = declaredVersion != null && FIXED_VERSION.matcher(declaredVersion).matches()
                && !to.endsWith(":" + declaredVersion);
        edges.add(createObject("from", from, "to", to, "evicted", isEvicted ? declaredVersion : null));
    }

    public static void writeModel(File file, String tool, List<ModuleModel> modules) throws IOException {
        List<Object> objects = modules.stream().map(module -> module.members).collect(Collectors.toList());
        String json = Json.format(createObject("version", FORMAT_VERSION, "tool", tool, "modules", objects));
        Files.createDirectories(file.toPath().getParent());
        Files.write(file.toPath(), json.getBytes(StandardCharsets.US_ASCII));
    }

    /** Returns the release that javac's arguments select, or null. */
    public static String findReleaseArgument(List<String> arguments) {
        String release = null;
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i).startsWith("--release=")) {
                release = arguments.get(i).substring("--release=".length());
            } else if (i > 0 && arguments.get(i - 1).equals("--release")) {
                release = arguments.get(i);
            }
        }
        return release;
    }

    /** Parses 17 or 1.8. For anything else it returns null, so that tass infers the release from the classes. */
    public static Integer parseRelease(String text) {
        String release = text == null ? "" : text.trim().replaceFirst("^1\\.", "");
        return release.matches("\\d{1,3}") ? Integer.valueOf(release) : null;
    }

    private static Map<String, Object> createObject(Object... keysAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return object;
    }
}
