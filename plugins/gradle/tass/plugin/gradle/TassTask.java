package tass.plugin.gradle;

import java.util.List;
import org.gradle.api.DefaultTask;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.logging.Logger;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.VerificationException;
import org.gradle.work.DisableCachingByDefault;
import tass.plugin.Command;

/** A task that runs tass. {@link TassExtension} describes the settings. */
@DisableCachingByDefault(because = "each subclass decides")
public abstract class TassTask extends DefaultTask {
    public TassTask() {}

    @InputFile
    @PathSensitive(PathSensitivity.NONE)
    public abstract RegularFileProperty getBinary();

    /** The root of the build, to which the paths in findings are relative. */
    @Internal
    public abstract DirectoryProperty getWorkingDirectory();

    @Internal
    public abstract RegularFileProperty getConfig();

    @Internal
    public abstract RegularFileProperty getBaseline();

    @Input
    @Optional
    public abstract Property<String> getFailOn();

    @Input
    @Optional
    public abstract Property<Integer> getRelease();

    @Input
    public abstract ListProperty<String> getFormats();

    @OutputDirectory
    public abstract DirectoryProperty getReportDirectory();

    /** Stands for the configuration file and the files that it names, which only tass can list. */
    @Input
    public List<String> getRuleDigest() {
        return createCommand("rule-digest").readOutput();
    }

    final Command createCommand(String name) {
        return new Command(getBinary().get().getAsFile(), getWorkingDirectory().get().getAsFile(), name)
                .addFlag("config", getConfig().getOrNull())
                .addFlag("baseline", getBaseline().getOrNull());
    }

    final void writeReport(Command command) {
        command.addFlag("fail-on", getFailOn().getOrNull())
                .addFlag("release", getRelease().getOrNull())
                .addFlag("report-dir", getReportDirectory().get())
                .addFlags("format", getFormats().get());
        Logger logger = getLogger();
        if (!command.writeReport(logger::lifecycle, logger::warn, logger::error)) {
            throw new VerificationException("tass has findings; see the log above");
        }
    }
}
