package tass.plugin.gradle;

import java.io.File;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.codehaus.groovy.runtime.InvokerHelper;
import org.gradle.api.Action;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.artifacts.ArtifactCollection;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.artifacts.type.ArtifactTypeDefinition;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.language.base.plugins.LifecycleBasePlugin;
import tass.plugin.TassException;

/**
 * The tasks of the variants of an Android project. It calls the variant API dynamically, because a subproject may
 * load the Android plugin with a class loader that this plugin does not see.
 */
final class AndroidSupport {
    private final Project project;
    private final TassExtension extension;
    private final boolean isApplication;
    private final Object components;

    AndroidSupport(Project project, TassExtension extension, boolean isApplication) {
        this.project = project;
        this.extension = extension;
        this.isApplication = isApplication;
        this.components = project.getExtensions().getByName("androidComponents");
    }

    void registerTasks() {
        TaskProvider<Task> all = project.getTasks().register("tassCheck", task -> {
            task.setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
            task.setDescription("Checks all variants.");
            task.dependsOn(project.getTasks().withType(CheckTask.class));
        });
        project.getTasks().named(LifecycleBasePlugin.CHECK_TASK_NAME).configure(task -> task.dependsOn(all));
        Object selector = invokeMethod(invokeMethod(components, "selector"), "all");
        invokeMethod(components, "onVariants", selector, (Action<Object>) this::registerVariantTasks);
    }

    private void registerVariantTasks(Object variant) {
        String name = (String) getProperty(variant, "name");
        String suffix = Character.toUpperCase(name.charAt(0)) + name.substring(1);
        TaskProvider<VariantClassesTask> classes =
                project.getTasks().register("tassClasses" + suffix, VariantClassesTask.class);
        connectClasses(variant, classes);
        Provider<List<ModuleSpec>> modules =
                project.provider(() -> Collections.singletonList(createModule(variant, classes)));
        project.getTasks().register("tassCheck" + suffix, CheckTask.class, task -> {
            task.setDescription("Checks the variant " + name + " against its minSdk and its run-time class path.");
            task.getModules().set(modules);
            task.getPartial().set(true);
        });
        project.getTasks().register("tassModel" + suffix, ModelTask.class, task -> task.getModules().set(modules));
    }

    private void connectClasses(Object variant, TaskProvider<VariantClassesTask> task) {
        Object scope = getConstant("com.android.build.api.variant.ScopedArtifacts$Scope", "PROJECT");
        Object artifacts = invokeMethod(getProperty(variant, "artifacts"), "forScope", scope);
        invokeMethod(invokeMethod(artifacts, "use", task), "toGet",
                getConstant("com.android.build.api.artifact.ScopedArtifact$CLASSES", "INSTANCE"),
                toKotlinFunction(VariantClassesTask::getJars), toKotlinFunction(VariantClassesTask::getDirectories));
    }

    private ModuleSpec createModule(Object variant, TaskProvider<VariantClassesTask> classes) {
        ModuleSpec module = project.getObjects().newInstance(ModuleSpec.class);
        module.getModuleName().set(project.getDisplayName() + " (" + getProperty(variant, "name") + ")");
        module.getClasses().from(classes.get().getDirectories(), classes.get().getJars()).builtBy(classes);
        module.getSources().from(getProperty(variant, "sources.java.all"), getProperty(variant, "sources.kotlin.all"));
        module.getApplication().set(isApplication);
        module.getCompileOnlyProvided().set(extension.getCompileOnlyProvided().orElse(false));
        module.getMinApi().set((Integer) getProperty(variant, "minSdk.apiLevel"));
        Provider<?> bootClasspath = (Provider<?>) getProperty(components, "sdkComponents.bootClasspath");
        module.getAndroidPlatform().from(bootClasspath.map(files -> listPlatformFiles((List<?>) files)));
        Object android = project.getExtensions().getByName("android");
        if ((Boolean) getProperty(android, "compileOptions.coreLibraryDesugaringEnabled")) {
            module.getDesugarConfig().from(project.getConfigurations().getByName("coreLibraryDesugaring")
                    .filter(file -> file.getName().startsWith("desugar_jdk_libs_configuration")));
        }
        Configuration runtime = (Configuration) getProperty(variant, "runtimeConfiguration");
        Configuration compile = (Configuration) getProperty(variant, "compileConfiguration");
        module.setGraphs(runtime, compile);
        addArtifacts(module, module.getRuntimeClasspath(), runtime);
        addArtifacts(module, module.getCompileClasspath(), compile);
        return module;
    }

    private static List<File> listPlatformFiles(List<?> bootClasspath) {
        File jar = ((RegularFile) bootClasspath.get(0)).getAsFile();
        return Arrays.asList(jar, new File(jar.getParentFile(), "data/api-versions.xml"));
    }

    /** Adds the classes of projects, and the unchanged jars and AARs of libraries. An AAR defines its R classes. */
    private static void addArtifacts(ModuleSpec module, ConfigurableFileCollection classpath, Configuration source) {
        for (boolean isProject : new boolean[] {true, false}) {
            ArtifactCollection artifacts = source.getIncoming().artifactView(view -> {
                view.componentFilter(id -> id instanceof ProjectComponentIdentifier == isProject);
                if (isProject) {
                    view.getAttributes()
                            .attribute(ArtifactTypeDefinition.ARTIFACT_TYPE_ATTRIBUTE, "android-classes-jar");
                }
            }).getArtifacts();
            classpath.from(artifacts.getArtifactFiles());
            module.addComponents(artifacts);
        }
    }

    private Object toKotlinFunction(Function<VariantClassesTask, Object> function) {
        Class<?> type = loadClass("kotlin.jvm.functions.Function1");
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) ->
                method.getName().equals("invoke")
                        ? function.apply((VariantClassesTask) arguments[0]) : method.invoke(function, arguments));
    }

    private Object getConstant(String className, String name) {
        return getProperty(loadClass(className), name);
    }

    private Class<?> loadClass(String name) {
        try {
            return components.getClass().getClassLoader().loadClass(name);
        } catch (ClassNotFoundException e) {
            throw new TassException("tass needs version 8.1 or later of the Android Gradle plugin", e);
        }
    }

    private static Object getProperty(Object object, String path) {
        Object value = object;
        for (String name : path.split("\\.")) {
            value = InvokerHelper.getProperty(value, name);
        }
        return value;
    }

    private static Object invokeMethod(Object object, String name, Object... arguments) {
        return InvokerHelper.invokeMethod(object, name, arguments);
    }
}
