package tass.plugin.gradle;

import org.gradle.api.DefaultTask;
import org.gradle.api.file.Directory;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.tasks.Classpath;
import org.gradle.work.DisableCachingByDefault;

/** Receives the classes of a variant, which the Android plugin supplies only as the inputs of a task. */
@DisableCachingByDefault(because = "it has no action")
public abstract class VariantClassesTask extends DefaultTask {
    public VariantClassesTask() {}

    @Classpath
    public abstract ListProperty<RegularFile> getJars();

    @Classpath
    public abstract ListProperty<Directory> getDirectories();
}
