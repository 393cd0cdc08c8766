package tass.plugin.maven;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import tass.plugin.Command;
import tass.plugin.ModuleModel;

/** The goal check, for the current project. Its subclasses are the goals for all projects of the session. */
public class CheckMojo extends TassMojo {
    @Inject
    private ProjectDependenciesResolver resolver;

    private String baseline;
    private boolean includeTests;

    public CheckMojo() {}

    @Override
    Command createCommand() throws IOException {
        return createCheck(Collections.singletonList(project), "tass");
    }

    final Command createCheck(List<MavenProject> projects, String directoryName, String... flags) throws IOException {
        List<ModuleModel> modules = new ArrayList<>();
        for (MavenProject checked : projects) {
            ProjectReader reader = new ProjectReader(checked, resolver, session.getRepositorySession());
            modules.addAll(reader.readModules(includeTests));
        }
        if (modules.isEmpty()) {
            getLog().info("No classes to check");
            return null;
        }
        File model = new File(getOutputDirectory(directoryName), "model.json");
        ModuleModel.writeModel(model, "maven", modules);
        boolean isWholeBuild = projects.size() == session.getAllProjects().size()
                && findRootDirectory().equals(session.getTopLevelProject().getBasedir());
        return prepareCommand("check", model.getParentFile())
                .addArguments((Object[]) flags)
                .addFlag("build-model", model)
                .addFlag("baseline", baseline)
                .addFlag("partial", !isWholeBuild);
    }

    /** The goal aggregate. */
    public static final class Aggregate extends CheckMojo {
        public Aggregate() {}

        @Override
        Command createCommand() throws IOException {
            return createCheck(session.getProjects(), "tass-aggregate");
        }
    }

    /** The goal baseline. */
    public static final class Baseline extends CheckMojo {
        public Baseline() {}

        @Override
        Command createCommand() throws IOException {
            return createCheck(session.getProjects(), "tass-aggregate", "--rewrite-baseline");
        }
    }

    /** The goal prune-baseline. */
    public static final class PruneBaseline extends CheckMojo {
        public PruneBaseline() {}

        @Override
        Command createCommand() throws IOException {
            return createCheck(session.getProjects(), "tass-aggregate", "--prune-baseline");
        }
    }
}
