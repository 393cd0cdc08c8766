package tass.plugin.maven;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Build;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.graph.DependencyNode;
import org.eclipse.aether.util.graph.manager.DependencyManagerUtils;
import org.eclipse.aether.util.graph.transformer.ConflictResolver;
import tass.plugin.ModuleModel;
import tass.plugin.TassException;

/**
 * Converts a project to modules of the build model. It uses only compile-time constants of org.eclipse.aether.util,
 * which Maven 3.8 does not export.
 */
final class ProjectReader {
    private final MavenProject project;
    private final ProjectDependenciesResolver resolver;
    private final RepositorySystemSession session;

    ProjectReader(MavenProject project, ProjectDependenciesResolver resolver, RepositorySystemSession session) {
        this.project = project;
        this.resolver = resolver;
        this.session = session;
    }

    List<ModuleModel> readModules(boolean includeTests) {
        List<ModuleModel> modules = new ArrayList<>();
        if (project.getPackaging().equals("pom")) {
            return modules;
        }
        Build build = project.getBuild();
        String name = project.getGroupId() + ":" + project.getArtifactId();
        ModuleModel main = createModule(name, build.getOutputDirectory(), project.getCompileSourceRoots());
        main.setMember("archive", findArchive(project));
        main.setMember("release", CompilerSettings.findRelease(project, session.getUserProperties(), false));
        addDependencies(main, false);
        modules.add(main);
        if (includeTests) {
            ModuleModel tests =
                    createModule(name + " (test)", build.getTestOutputDirectory(), project.getTestCompileSourceRoots());
            tests.setMember("release", CompilerSettings.findRelease(project, session.getUserProperties(), true));
            tests.addArtifact(new File(build.getOutputDirectory()), null, "runtime");
            addDependencies(tests, true);
            modules.add(tests);
        }
        return modules;
    }

    /** Adds the directories of other languages, whose plugins do not always register them as source roots. */
    private ModuleModel createModule(String name, String classes, List<String> sourceRoots) {
        List<String> sources = new ArrayList<>(sourceRoots);
        for (String language : new String[] {"kotlin", "scala", "groovy"}) {
            sourceRoots.stream().limit(1).forEach(root -> sources.add(new File(root).getParent() + "/" + language));
        }
        return new ModuleModel(name, Collections.singletonList(classes), sources);
    }

    /** Returns the archive that this session has packaged, or null. */
    static File findArchive(MavenProject project) {
        File file = project.getArtifact().getFile();
        return file != null && file.isFile() && file.getName().matches(".*\\.[jw]ar") ? file : null;
    }

    static List<Artifact> listClasspath(MavenProject project, boolean isTest) {
        return project.getArtifacts().stream()
                .filter(artifact -> artifact.getArtifactHandler().isAddedToClasspath())
                .filter(artifact -> isTest || !Artifact.SCOPE_TEST.equals(artifact.getScope()))
                .collect(Collectors.toList());
    }

    static List<String> listExisting(List<String> paths) {
        return paths.stream().filter(path -> new File(path).exists()).collect(Collectors.toList());
    }

    private void addDependencies(ModuleModel module, boolean isTest) {
        List<Artifact> classpath = listClasspath(project, isTest);
        for (Artifact artifact : classpath) {
            boolean isProvided = !isTest && artifact.getScope().matches("provided|system");
            module.addArtifact(artifact.getFile(),
                    String.join(":", artifact.getGroupId(), artifact.getArtifactId(), artifact.getBaseVersion()),
                    isProvided ? "provided" : "runtime");
        }
        if (classpath.isEmpty()) {
            return;
        }
        for (DependencyNode child : collectGraph().getChildren()) {
            if (isTest || !Artifact.SCOPE_TEST.equals(child.getDependency().getScope())) {
                addEdges(module, "", child);
            }
        }
    }

    /** Returns the graph with the nodes that conflict resolution evicts. It resolves no artifact. */
    private DependencyNode collectGraph() {
        DefaultRepositorySystemSession verbose = new DefaultRepositorySystemSession(session);
        verbose.setConfigProperty(ConflictResolver.CONFIG_PROP_VERBOSE, true);
        verbose.setConfigProperty(DependencyManagerUtils.CONFIG_PROP_VERBOSE, true);
        DefaultDependencyResolutionRequest request = new DefaultDependencyResolutionRequest(project, verbose);
        request.setResolutionFilter((node, parents) -> false);
        try {
            return resolver.resolve(request).getDependencyGraph();
        } catch (DependencyResolutionException e) {
            throw new TassException("cannot collect the dependencies of " + project.getId(), e);
        }
    }

    /** Terminates, since an evicted node has no children. */
    private static void addEdges(ModuleModel module, String from, DependencyNode node) {
        DependencyNode winner = (DependencyNode) node.getData().get(ConflictResolver.NODE_DATA_WINNER);
        org.eclipse.aether.artifact.Artifact selected = (winner != null ? winner : node).getArtifact();
        String to = String.join(":", selected.getGroupId(), selected.getArtifactId(), selected.getBaseVersion());
        String premanaged = (String) node.getData().get(DependencyManagerUtils.NODE_DATA_PREMANAGED_VERSION);
        module.addEdge(from, to, premanaged != null ? premanaged : node.getArtifact().getBaseVersion());
        if (winner == null) {
            node.getChildren().forEach(child -> addEdges(module, to, child));
        }
    }
}
