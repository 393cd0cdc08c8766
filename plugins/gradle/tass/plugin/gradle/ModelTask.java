package tass.plugin.gradle;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import tass.plugin.ModuleModel;

/** Writes the model of one project for the tasks of the root, which may not resolve that project's dependencies. */
@UntrackedTask(because = "the model has absolute paths, which are not inputs")
public abstract class ModelTask extends DefaultTask {
    public ModelTask() {}

    @Nested
    public abstract ListProperty<ModuleSpec> getModules();

    @OutputFile
    public abstract RegularFileProperty getModel();

    @TaskAction
    public void writeModel() throws IOException {
        writeModel(getModel().get().getAsFile(), getModules().get());
    }

    static void writeModel(File file, List<ModuleSpec> modules) throws IOException {
        List<ModuleModel> models = modules.stream().map(ModuleSpec::createModel).collect(Collectors.toList());
        ModuleModel.writeModel(file, "gradle", models);
    }
}
