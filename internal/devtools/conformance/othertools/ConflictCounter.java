import com.spotify.missinglink.ArtifactLoader;
import com.spotify.missinglink.Conflict;
import com.spotify.missinglink.ConflictChecker;
import com.spotify.missinglink.Java9ModuleLoader;
import com.spotify.missinglink.datamodel.Artifact;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Drives missinglink as its Maven plugin does. The arguments are the provided class path, and a file with one class
 * path on each line, whose first entry is the project's own code. It prints the number of conflicts of the first
 * line, and for each other line the number of conflicts that the first does not have.
 */
final class ConflictCounter {
    private static final Map<String, Artifact> ARTIFACTS_BY_PATH = new HashMap<>();

    private ConflictCounter() {}

    public static void main(String[] args) throws IOException {
        PrintStream output = System.out;
        System.setOut(System.err); // missinglink prints its warnings there
        List<Artifact> provided = loadArtifacts(args[0]);
        provided.addAll(Java9ModuleLoader.getJava9ModuleArtifacts((message, e) -> System.err.println(message)));
        Set<String> baseline = null;
        for (String classpath : Files.readAllLines(Path.of(args[1]))) {
            Set<String> conflicts = findConflicts(loadArtifacts(classpath), provided);
            if (baseline == null) {
                baseline = conflicts;
            } else {
                conflicts.removeAll(baseline);
            }
            output.println(conflicts.size());
        }
    }

    private static Set<String> findConflicts(List<Artifact> artifacts, List<Artifact> provided) {
        List<Artifact> all = new ArrayList<>(artifacts);
        all.addAll(provided);
        Set<String> conflicts = new HashSet<>();
        for (Conflict c : new ConflictChecker().check(artifacts.get(0), artifacts, all)) {
            conflicts.add(c.dependency().fromClass() + " " + c.dependency().fromMethod().pretty() + " " + c.reason());
        }
        return conflicts;
    }

    private static List<Artifact> loadArtifacts(String classpath) throws IOException {
        List<Artifact> artifacts = new ArrayList<>();
        for (String path : classpath.isEmpty() ? new String[0] : classpath.split(File.pathSeparator)) {
            if (!ARTIFACTS_BY_PATH.containsKey(path)) {
                ARTIFACTS_BY_PATH.put(path, new ArtifactLoader().load(new File(path)));
            }
            artifacts.add(ARTIFACTS_BY_PATH.get(path));
        }
        return artifacts;
    }
}
