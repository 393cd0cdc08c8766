package tass.plugin.gradle;

import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** The block {@code tass}. A property that is not set has the value of the parent project's. */
public interface TassExtension {
    /** Skips the tasks of the project. */
    Property<Boolean> getSkip();

    /** The path of the binary, or a name to find on the PATH. It applies in the outermost project with the plugin. */
    Property<String> getExecutable();

    /** The configuration file, if it is not the nearest .tass.toml. */
    RegularFileProperty getConfig();

    /** The lowest severity that fails: error, warning, note or never. */
    Property<String> getFailOn();

    /** The Java release to check against. */
    Property<Integer> getRelease();

    /** The reports to write, such as sarif and junit. */
    ListProperty<String> getFormats();

    /** The file of accepted findings. */
    RegularFileProperty getBaseline();

    /** Checks the test classes too. */
    Property<Boolean> getIncludeTests();

    /** Declares that a container or host supplies the compileOnly dependencies. It is true for a war by default. */
    Property<Boolean> getCompileOnlyProvided();

    /** The release for tassApi: GROUP:ARTIFACT:VERSION, or a version of this project. */
    Property<String> getPrevious();
}
