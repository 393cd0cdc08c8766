package tass.plugin.maven;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import tass.plugin.Binary;
import tass.plugin.Command;
import tass.plugin.TassException;
import tass.plugin.Version;

/** What all goals share. plugin.xml declares and describes the parameters. */
public abstract class TassMojo extends AbstractMojo {
    @Inject
    RepositorySystem repositorySystem;

    MavenSession session;
    MavenProject project;

    private boolean skip;
    private String executable;
    private String config;
    private String failOn;
    private String release;
    private List<String> formats = new ArrayList<>();

    TassMojo() {}

    /** Returns the command of the goal, or null if there is nothing to check. */
    abstract Command createCommand() throws IOException, RepositoryException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped");
            return;
        }
        try {
            Command command = createCommand();
            if (command != null && !command.writeReport(getLog()::info, getLog()::warn, getLog()::error)) {
                throw new MojoFailureException("tass has findings; see the log above");
            }
        } catch (IOException | RepositoryException | TassException e) {
            throw new MojoExecutionException(e.getMessage(), e);
        }
    }

    /** Returns a command with the flags that all goals share. */
    final Command prepareCommand(String name, File reportDirectory) {
        return new Command(findBinary(), findRootDirectory(), name)
                .addFlag("config", config)
                .addFlag("fail-on", failOn)
                .addFlag("release", release)
                .addFlag("report-dir", reportDirectory)
                .addFlags("format", formats);
    }

    final File getOutputDirectory(String name) {
        return new File(project.getBuild().getDirectory(), name);
    }

    /** Returns the outermost directory of the build that contains the project, wherever Maven was started. */
    final File findRootDirectory() {
        List<File> candidates = new ArrayList<>();
        candidates.add(session.getTopLevelProject().getBasedir());
        for (MavenProject parent = project.getParent(); parent != null; parent = parent.getParent()) {
            candidates.add(parent.getBasedir()); // null for a parent from a repository
        }
        File root = project.getBasedir();
        for (File candidate : candidates) {
            if (candidate != null && root.toPath().startsWith(candidate.toPath().normalize())) {
                root = candidate.toPath().normalize().toFile();
            }
        }
        return root;
    }

    private File findBinary() {
        if (executable != null) {
            File binary = Binary.findExecutable(executable, findRootDirectory(), System.getenv("PATH"));
            Binary.requireVersion(binary, binary);
            return binary;
        }
        ArtifactRequest request = new ArtifactRequest(
                new DefaultArtifact(
                        Binary.GROUP, Binary.ARTIFACT, Binary.getClassifier(), Binary.EXTENSION, Version.VALUE),
                project.getRemotePluginRepositories(), null);
        try {
            return Binary.makeExecutable(
                    repositorySystem.resolveArtifact(session.getRepositorySession(), request).getArtifact().getFile());
        } catch (ArtifactResolutionException e) {
            throw Binary.createResolutionError(e);
        }
    }
}
