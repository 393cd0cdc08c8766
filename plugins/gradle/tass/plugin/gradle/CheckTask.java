package tass.plugin.gradle;

import java.io.File;
import java.io.IOException;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Nested;
import org.gradle.api.tasks.TaskAction;

/** Checks one project, or one of its Android variants. */
@CacheableTask
public abstract class CheckTask extends TassTask {
    public CheckTask() {}

    @Nested
    public abstract ListProperty<ModuleSpec> getModules();

    /** Is true if other tasks share the configuration and the baseline. */
    @Input
    public abstract Property<Boolean> getPartial();

    @TaskAction
    public void checkModules() throws IOException {
        File model = new File(getTemporaryDir(), "model.json");
        ModelTask.writeModel(model, getModules().get());
        writeReport(createCommand("check").addFlag("build-model", model).addFlag("partial", getPartial().get()));
    }
}
