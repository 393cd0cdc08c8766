package tass.plugin.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gradle.api.artifacts.component.ComponentIdentifier;
import org.gradle.api.artifacts.component.ComponentSelector;
import org.gradle.api.artifacts.component.ModuleComponentIdentifier;
import org.gradle.api.artifacts.component.ModuleComponentSelector;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.artifacts.result.DependencyResult;
import org.gradle.api.artifacts.result.ResolvedArtifactResult;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;

/** Converts resolution results to the strings of the build model. */
final class Graphs {
    private Graphs() {}

    /** Returns each dependency as its origin, its selected component and its declared version. */
    static List<List<String>> listEdges(ResolvedComponentResult root) {
        List<List<String>> edges = new ArrayList<>();
        List<ResolvedComponentResult> queue = new ArrayList<>(Collections.singleton(root));
        Set<ComponentIdentifier> visited = new HashSet<>(Collections.singleton(root.getId()));
        for (int i = 0; i < queue.size(); i++) {
            String from = i == 0 ? "" : formatComponent(queue.get(i).getId());
            for (DependencyResult dependency : queue.get(i).getDependencies()) {
                if (dependency.isConstraint() || !(dependency instanceof ResolvedDependencyResult)) {
                    continue;
                }
                ResolvedComponentResult selected = ((ResolvedDependencyResult) dependency).getSelected();
                String to = formatComponent(selected.getId());
                edges.add(Arrays.asList(from, to, getDeclaredVersion(dependency.getRequested(), selected.getId())));
                if (visited.add(selected.getId())) {
                    queue.add(selected);
                }
            }
        }
        return edges;
    }

    /** Returns "" if a substitution selected another module. */
    private static String getDeclaredVersion(ComponentSelector requested, ComponentIdentifier selected) {
        if (!(requested instanceof ModuleComponentSelector && selected instanceof ModuleComponentIdentifier)) {
            return "";
        }
        ModuleComponentSelector module = (ModuleComponentSelector) requested;
        return module.getModuleIdentifier().equals(((ModuleComponentIdentifier) selected).getModuleIdentifier())
                ? module.getVersion() : "";
    }

    /** Omits file dependencies, which have no component. */
    static Map<File, String> mapFilesToComponents(Set<ResolvedArtifactResult> artifacts) {
        Map<File, String> components = new HashMap<>();
        for (ResolvedArtifactResult artifact : artifacts) {
            ComponentIdentifier id = artifact.getId().getComponentIdentifier();
            if (id instanceof ModuleComponentIdentifier || id instanceof ProjectComponentIdentifier) {
                components.put(artifact.getFile(), formatComponent(id));
            }
        }
        return components;
    }

    /** The display name of a snapshot would also have its timestamp. */
    private static String formatComponent(ComponentIdentifier id) {
        if (id instanceof ModuleComponentIdentifier) {
            ModuleComponentIdentifier module = (ModuleComponentIdentifier) id;
            return String.join(":", module.getGroup(), module.getModule(), module.getVersion());
        }
        return id.getDisplayName();
    }

    /** Returns GROUP:ARTIFACT for coordinates, and any other value unchanged. */
    static String stripVersion(String component) {
        return component == null ? null : component.replaceFirst("^([^: ]+:[^: ]+):.*", "$1");
    }
}
