package tass.plugin.gradle;

import java.io.File;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gradle.api.artifacts.ArtifactCollection;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import tass.plugin.ModuleModel;

/** A source set or an Android variant, as task inputs that do not depend on the location of the checkout. */
public abstract class ModuleSpec {
    public ModuleSpec() {}

    @Input
    public abstract Property<String> getModuleName();

    @Classpath
    public abstract ConfigurableFileCollection getClasses();

    @Classpath
    public abstract ConfigurableFileCollection getResources();

    /** Is empty or has one file. */
    @Classpath
    public abstract ConfigurableFileCollection getArchive();

    /** Are inputs, since reports have their paths and baselines their lines. */
    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getSources();

    @Input
    @Optional
    public abstract Property<Integer> getRelease();

    @Input
    @Optional
    public abstract Property<Boolean> getApplication();

    @Classpath
    public abstract ConfigurableFileCollection getRuntimeClasspath();

    @Classpath
    public abstract ConfigurableFileCollection getCompileClasspath();

    /** The part of the run-time class path that a container supplies. */
    @Classpath
    public abstract ConfigurableFileCollection getProvidedClasspath();

    @Input
    public abstract Property<Boolean> getCompileOnlyProvided();

    /** The result of {@link Graphs#listEdges} for the run-time class path. */
    @Input
    public abstract ListProperty<List<String>> getRuntimeEdges();

    @Input
    public abstract ListProperty<List<String>> getCompileEdges();

    /** Maps the files of both class paths to the components that the edges name. */
    @Internal
    public abstract MapProperty<File, String> getComponents();

    /** Is empty or has android.jar and the API levels beside it. */
    @InputFiles
    @PathSensitive(PathSensitivity.NAME_ONLY)
    public abstract ConfigurableFileCollection getAndroidPlatform();

    @Input
    @Optional
    public abstract Property<Integer> getMinApi();

    /** Is empty or has the configuration jar of core library desugaring. */
    @Classpath
    public abstract ConfigurableFileCollection getDesugarConfig();

    final void setGraphs(Configuration runtime, Configuration compile) {
        getRuntimeEdges().set(runtime.getIncoming().getResolutionResult().getRootComponent().map(Graphs::listEdges));
        getCompileEdges().set(compile.getIncoming().getResolutionResult().getRootComponent().map(Graphs::listEdges));
    }

    final void addComponents(ArtifactCollection artifacts) {
        getComponents().putAll(artifacts.getResolvedArtifacts().map(Graphs::mapFilesToComponents));
    }

    final ModuleModel createModel() {
        ModuleModel module = new ModuleModel(getModuleName().get(), getClasses().getFiles(), getSources().getFiles());
        module.setMember("resources", getResources().getFiles());
        module.setMember("archive", findFirst(getArchive()));
        module.setMember("release", getRelease().getOrNull());
        module.setMember("application", getApplication().getOrNull());
        if (getMinApi().isPresent()) {
            File platform = findFirst(getAndroidPlatform()).getParentFile();
            module.setAndroid(platform, getMinApi().get(), findFirst(getDesugarConfig()));
        }
        addDependencies(module);
        return module;
    }

    /** The compile class path may have another version or variant of a component, which is not compile-only. */
    private void addDependencies(ModuleModel module) {
        Map<File, String> components = getComponents().get();
        Set<File> runtime = getRuntimeClasspath().getFiles();
        Set<File> provided = getProvidedClasspath().getFiles();
        for (File file : runtime) {
            module.addArtifact(file, components.get(file), provided.contains(file) ? "provided" : "runtime");
        }
        Set<String> runtimeModules = new HashSet<>();
        for (List<String> edge : getRuntimeEdges().get()) {
            module.addEdge(edge.get(0), edge.get(1), edge.get(2));
            runtimeModules.add(Graphs.stripVersion(edge.get(1)));
        }
        for (List<String> edge : getCompileEdges().get()) {
            if (!runtimeModules.contains(Graphs.stripVersion(edge.get(1)))) {
                module.addEdge(edge.get(0), edge.get(1), edge.get(2));
            }
        }
        for (File file : getCompileClasspath()) {
            String component = components.get(file);
            if (!runtime.contains(file) && !runtimeModules.contains(Graphs.stripVersion(component))) {
                module.addArtifact(file, component, getCompileOnlyProvided().get() ? "provided" : "compile-only");
            }
        }
    }

    private static File findFirst(ConfigurableFileCollection files) {
        return files.getFiles().stream().findFirst().orElse(null);
    }
}
