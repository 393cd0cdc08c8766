package tass.plugin.gradle;

import java.io.File;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Classpath;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;

/** Compares the jar of a project with a previous release. */
@CacheableTask
public abstract class ApiTask extends TassTask {
    public ApiTask() {}

    @Classpath
    public abstract RegularFileProperty getJar();

    @Classpath
    public abstract ConfigurableFileCollection getClasspath();

    @Classpath
    public abstract ConfigurableFileCollection getPreviousJar();

    @Classpath
    public abstract ConfigurableFileCollection getPreviousClasspath();

    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.RELATIVE)
    public abstract ConfigurableFileCollection getSources();

    @TaskAction
    public void compareReleases() {
        // The previous release does not declare its compileOnly dependencies, so it gets the current ones.
        writeReport(createCommand("api")
                .addFlags("sources", getSources().filter(File::isDirectory))
                .addFlag("classpath", "")
                .addFlags("classpath", getClasspath())
                .addFlag("old-classpath", "")
                .addFlags("old-classpath", getPreviousClasspath().minus(getPreviousJar()).plus(getClasspath()))
                .addArguments(getPreviousJar().getSingleFile(), getJar().get()));
    }
}
