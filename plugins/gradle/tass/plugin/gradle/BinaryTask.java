package tass.plugin.gradle;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;
import tass.plugin.Binary;
import tass.plugin.TassException;

/** Provides an executable copy of the binary to all projects, since Gradle's dependency cache may be read-only. */
@DisableCachingByDefault(because = "it copies one file")
public abstract class BinaryTask extends DefaultTask {
    public BinaryTask() {}

    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    public abstract ConfigurableFileCollection getSource();

    @OutputFile
    public abstract RegularFileProperty getCopy();

    @TaskAction
    public void copyBinary() throws IOException {
        File source = getSource().getSingleFile();
        if (!source.isFile()) {
            throw new TassException("the executable " + source + " does not exist");
        }
        File copy = getCopy().get().getAsFile();
        Files.copy(source.toPath(), copy.toPath(), StandardCopyOption.REPLACE_EXISTING);
        Binary.requireVersion(Binary.makeExecutable(copy), source);
    }
}
