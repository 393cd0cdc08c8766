package tass.plugin.gradle;

import java.io.File;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.file.FileCollection;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.WarPlugin;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.Jar;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.language.base.plugins.LifecycleBasePlugin;
import tass.plugin.ModuleModel;
import tass.plugin.PreviousRelease;

/** The tasks of a project with the plugin java, on which those for Kotlin, Scala and Groovy build. */
final class JavaSupport {
    private final Project project;
    private final TassExtension extension;
    private final SourceSetContainer sourceSets;

    JavaSupport(Project project, TassExtension extension) {
        this.project = project;
        this.extension = extension;
        this.sourceSets = project.getExtensions().getByType(SourceSetContainer.class);
    }

    void registerTasks() {
        Provider<List<ModuleSpec>> modules = project.provider(this::createModules);
        TaskProvider<CheckTask> check = project.getTasks().register("tassCheck", CheckTask.class, task -> {
            task.setDescription("Checks the classes against their release and their run-time class path.");
            task.getModules().set(modules);
            task.getPartial().set(project.getRootProject().getAllprojects().size() > 1);
        });
        project.getTasks().named(LifecycleBasePlugin.CHECK_TASK_NAME).configure(task -> task.dependsOn(check));
        project.getTasks().register("tassModel", ModelTask.class, task -> task.getModules().set(modules));
        project.getTasks().register("tassApi", ApiTask.class, this::configureApiTask);
    }

    private List<ModuleSpec> createModules() {
        ModuleSpec main = createModule(sourceSets.getByName(SourceSet.MAIN_SOURCE_SET_NAME), "");
        boolean isWar = project.getPluginManager().hasPlugin("war");
        Jar archiveTask = getArchiveTask(isWar ? WarPlugin.WAR_TASK_NAME : JavaPlugin.JAR_TASK_NAME);
        if (archiveTask.getEnabled()) {
            main.getArchive().from(archiveTask.getArchiveFile());
        }
        if (isWar) {
            main.getProvidedClasspath().from(getConfiguration(WarPlugin.PROVIDED_RUNTIME_CONFIGURATION_NAME));
        }
        main.getApplication().set(project.getPluginManager().hasPlugin("application"));
        main.getCompileOnlyProvided().set(extension.getCompileOnlyProvided().orElse(isWar));
        if (!extension.getIncludeTests().getOrElse(false)) {
            return Collections.singletonList(main);
        }
        return Arrays.asList(main, createModule(sourceSets.getByName(SourceSet.TEST_SOURCE_SET_NAME), " (test)"));
    }

    private ModuleSpec createModule(SourceSet sourceSet, String nameSuffix) {
        ModuleSpec module = project.getObjects().newInstance(ModuleSpec.class);
        FileCollection output = sourceSet.getOutput();
        module.getModuleName().set(project.getDisplayName() + nameSuffix);
        module.getClasses().from(sourceSet.getOutput().getClassesDirs());
        module.getResources().from(output.minus(sourceSet.getOutput().getClassesDirs()));
        module.getSources().from(listSourceDirectories(sourceSet));
        module.getRelease().set(findRelease(sourceSet));
        module.getRuntimeClasspath().from(sourceSet.getRuntimeClasspath().minus(output));
        module.getCompileClasspath().from(sourceSet.getCompileClasspath());
        module.getCompileOnlyProvided().set(false);
        Configuration runtime = getConfiguration(sourceSet.getRuntimeClasspathConfigurationName());
        Configuration compile = getConfiguration(sourceSet.getCompileClasspathConfigurationName());
        module.setGraphs(runtime, compile);
        module.addComponents(runtime.getIncoming().getArtifacts());
        module.addComponents(compile.getIncoming().getArtifacts());
        return module;
    }

    private static FileCollection listSourceDirectories(SourceSet sourceSet) {
        return sourceSet.getAllSource().getSourceDirectories().minus(sourceSet.getResources().getSourceDirectories());
    }

    /** The default of targetCompatibility is the version of the toolchain. */
    private Integer findRelease(SourceSet sourceSet) {
        JavaCompile task = project.getTasks().named(sourceSet.getCompileJavaTaskName(), JavaCompile.class).get();
        String argument = ModuleModel.findReleaseArgument(task.getOptions().getCompilerArgs());
        Integer release = task.getOptions().getRelease().getOrNull();
        return release != null
                ? release : ModuleModel.parseRelease(argument != null ? argument : task.getTargetCompatibility());
    }

    private void configureApiTask(ApiTask task) {
        SourceSet main = sourceSets.getByName(SourceSet.MAIN_SOURCE_SET_NAME);
        task.setDescription("Reports the binary-incompatible changes since the release tass.previous.");
        task.getJar().set(getArchiveTask(JavaPlugin.JAR_TASK_NAME).getArchiveFile());
        task.getSources().from(listSourceDirectories(main));
        task.getClasspath()
                .from(getConfiguration(main.getRuntimeClasspathConfigurationName()), main.getCompileClasspath());
        task.getPreviousJar().from((Callable<Set<File>>) () -> resolvePreviousRelease(false));
        task.getPreviousClasspath().from((Callable<Set<File>>) () -> resolvePreviousRelease(true));
    }

    private Set<File> resolvePreviousRelease(boolean isTransitive) {
        Object group = project.getGroup();
        String coordinates =
                PreviousRelease.getCoordinates(extension.getPrevious().getOrNull(), group + ":" + project.getName());
        // Gradle 8 resolves a conflict between the project and its own older version in favor of the project.
        project.setGroup(group + ".next");
        try {
            return project.getConfigurations().detachedConfiguration(project.getDependencies().create(coordinates))
                    .setTransitive(isTransitive).getFiles();
        } finally {
            project.setGroup(group);
        }
    }

    private Jar getArchiveTask(String name) {
        return project.getTasks().named(name, Jar.class).get();
    }

    private Configuration getConfiguration(String name) {
        return project.getConfigurations().getByName(name);
    }
}
