package tass.plugin.gradle;

import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;

/** Checks all projects in one run. */
@UntrackedTask(because = "it reads the files that the models name, and may write the baseline")
public abstract class AggregateTask extends TassTask {
    public AggregateTask() {}

    @InputFiles
    public abstract ConfigurableFileCollection getModels();

    @Input
    public abstract ListProperty<String> getFlags();

    @TaskAction
    public void checkModels() {
        writeReport(createCommand("check")
                .addFlags("build-model", getModels())
                .addArguments(getFlags().get().toArray()));
    }
}
