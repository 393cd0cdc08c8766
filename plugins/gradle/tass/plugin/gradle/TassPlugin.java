package tass.plugin.gradle;

import java.io.File;
import java.util.concurrent.Callable;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.ConfigurationContainer;
import org.gradle.api.artifacts.ResolveException;
import org.gradle.api.initialization.dsl.ScriptHandler;
import org.gradle.api.provider.Provider;
import org.gradle.api.provider.ProviderFactory;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.language.base.plugins.LifecycleBasePlugin;
import tass.plugin.Binary;

/** The plugin tass. It applies itself to the subprojects too. */
public final class TassPlugin implements Plugin<Project> {
    private static final String BINARY_TASK = "tassBinary";

    private TassExtension extension;
    private TaskProvider<BinaryTask> binary;

    public TassPlugin() {}

    @Override
    public void apply(Project project) {
        extension = project.getExtensions().create("tass", TassExtension.class);
        Project outermost = findOutermostProject(project);
        if (outermost == project) {
            readProperties(project.getProviders());
            registerBinaryTask(project);
        } else {
            inheritSettings(project.getParent().getExtensions().getByType(TassExtension.class));
        }
        binary = outermost.getTasks().named(BINARY_TASK, BinaryTask.class);
        project.getTasks().withType(TassTask.class).configureEach(task -> configureTask(project, task));
        project.getTasks().withType(ModelTask.class).configureEach(task -> task.getModel()
                .convention(project.getLayout().getBuildDirectory().file("tass/" + task.getName() + ".json")));
        project.getPluginManager().withPlugin("java", plugin -> new JavaSupport(project, extension).registerTasks());
        project.getPluginManager().withPlugin("com.android.application",
                plugin -> new AndroidSupport(project, extension, true).registerTasks());
        project.getPluginManager().withPlugin("com.android.library",
                plugin -> new AndroidSupport(project, extension, false).registerTasks());
        if (project.getParent() == null) {
            registerAggregateTask(project, "tassAggregate", "Checks all projects, and writes one report.");
            registerAggregateTask(project, "tassBaseline",
                    "Accepts the findings of all projects by writing them to the baseline.", "--rewrite-baseline");
            registerAggregateTask(project, "tassPruneBaseline",
                    "Removes the fixed findings from the baseline.", "--prune-baseline");
        }
        project.getChildProjects().values().forEach(child -> child.getPluginManager().apply(TassPlugin.class));
    }

    private static Project findOutermostProject(Project project) {
        Project parent = project.getParent();
        boolean isOutermost = parent == null || parent.getExtensions().findByType(TassExtension.class) == null;
        return isOutermost ? project : findOutermostProject(parent);
    }

    private void readProperties(ProviderFactory providers) {
        extension.getSkip().convention(providers.gradleProperty("tass.skip").map(value -> !value.equals("false")));
        extension.getExecutable().convention(providers.gradleProperty("tass.executable"));
        extension.getFailOn().convention(providers.gradleProperty("tass.failOn"));
        extension.getPrevious().convention(providers.gradleProperty("tass.previous"));
    }

    private void inheritSettings(TassExtension parent) {
        extension.getSkip().convention(parent.getSkip());
        extension.getConfig().convention(parent.getConfig());
        extension.getFailOn().convention(parent.getFailOn());
        extension.getRelease().convention(parent.getRelease());
        extension.getFormats().convention(parent.getFormats());
        extension.getBaseline().convention(parent.getBaseline());
        extension.getIncludeTests().convention(parent.getIncludeTests());
        extension.getCompileOnlyProvided().convention(parent.getCompileOnlyProvided());
        extension.getPrevious().convention(parent.getPrevious());
    }

    private void registerBinaryTask(Project project) {
        project.getTasks().register(BINARY_TASK, BinaryTask.class, task -> {
            task.getSource().from((Callable<File>) () -> findBinary(project));
            task.getCopy().set(project.getLayout().getBuildDirectory().file("tass/tass." + Binary.EXTENSION));
        });
    }

    /** Uses the plugin repositories if the project's own script requests the plugin, and else the project's. */
    private File findBinary(Project project) {
        if (extension.getExecutable().isPresent()) {
            String searchPath = project.getProviders().environmentVariable("PATH").getOrNull();
            return Binary.findExecutable(extension.getExecutable().get(), project.getProjectDir(), searchPath);
        }
        ScriptHandler script = project.getBuildscript();
        boolean isRequestedByScript = script.getConfigurations().getByName(ScriptHandler.CLASSPATH_CONFIGURATION)
                .getDependencies().stream().anyMatch(dependency -> Binary.GROUP.equals(dependency.getGroup()));
        ConfigurationContainer configurations =
                isRequestedByScript ? script.getConfigurations() : project.getConfigurations();
        try {
            return configurations.detachedConfiguration(project.getDependencies().create(Binary.getCoordinates()))
                    .getSingleFile();
        } catch (ResolveException e) {
            throw Binary.createResolutionError(e);
        }
    }

    private void configureTask(Project project, TassTask task) {
        task.setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
        task.getBinary().convention(binary.flatMap(BinaryTask::getCopy));
        task.getWorkingDirectory().fileValue(project.getRootDir());
        task.getConfig().convention(extension.getConfig());
        task.getFailOn().convention(extension.getFailOn());
        task.getRelease().convention(extension.getRelease());
        task.getFormats().convention(extension.getFormats());
        task.getReportDirectory().convention(project.getLayout().getBuildDirectory().dir("reports/" + task.getName()));
        if (!(task instanceof ApiTask)) { // whose baseline is another file
            task.getBaseline().convention(extension.getBaseline());
        }
        Provider<Boolean> skip = extension.getSkip().orElse(false);
        task.onlyIf("tass.skip is false", unused -> !skip.get());
    }

    private static void registerAggregateTask(Project root, String name, String description, String... flags) {
        root.getTasks().register(name, AggregateTask.class, task -> {
            task.setDescription(description);
            task.getFlags().addAll(flags);
            for (Project project : root.getAllprojects()) {
                Provider<Boolean> skip = project.getExtensions().getByType(TassExtension.class).getSkip().orElse(false);
                task.getModels().from((Callable<Object>) () ->
                        skip.get() ? null : project.getTasks().withType(ModelTask.class));
            }
        });
    }
}
