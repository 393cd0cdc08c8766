package tass.plugin.maven;

import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import tass.plugin.Command;
import tass.plugin.PreviousRelease;

/** The goal api. */
public final class ApiMojo extends TassMojo {
    private String previous;

    public ApiMojo() {}

    @Override
    Command createCommand() throws RepositoryException {
        if (!project.getArtifact().getArtifactHandler().isAddedToClasspath()) {
            getLog().info("The packaging " + project.getPackaging() + " has no API to compare");
            return null;
        }
        List<File> previousFiles = resolvePreviousRelease();
        Command command = prepareCommand("api", getOutputDirectory("tass-api"))
                .addFlags("sources", ProjectReader.listExisting(project.getCompileSourceRoots()))
                .addFlag("classpath", "")
                .addFlag("old-classpath", "")
                .addFlags("old-classpath", previousFiles.subList(1, previousFiles.size()));
        // The previous release does not declare its provided dependencies to consumers, so it gets the current ones.
        for (Artifact artifact : ProjectReader.listClasspath(project, false)) {
            command.addFlag("classpath", artifact.getFile()).addFlag("old-classpath", artifact.getFile());
        }
        File archive = ProjectReader.findArchive(project);
        return command.addArguments(
                previousFiles.get(0), archive != null ? archive : project.getBuild().getOutputDirectory());
    }

    /** Returns the jar of the previous release, followed by its dependencies. */
    private List<File> resolvePreviousRelease() throws RepositoryException {
        String coordinates =
                PreviousRelease.getCoordinates(previous, project.getGroupId() + ":" + project.getArtifactId());
        CollectRequest request = new CollectRequest(
                new Dependency(new DefaultArtifact(coordinates), "compile"), project.getRemoteProjectRepositories());
        // Without the workspace, a module of the reactor would stand in for a release of the same version.
        DefaultRepositorySystemSession withoutReactor =
                new DefaultRepositorySystemSession(session.getRepositorySession());
        withoutReactor.setWorkspaceReader(null);
        return repositorySystem.resolveDependencies(withoutReactor, new DependencyRequest(request, null))
                .getArtifactResults().stream()
                .map(result -> result.getArtifact().getFile())
                .filter(file -> file.getName().endsWith(".jar"))
                .collect(Collectors.toList());
    }
}
