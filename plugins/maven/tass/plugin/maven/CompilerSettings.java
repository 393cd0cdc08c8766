package tass.plugin.maven;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import tass.plugin.ModuleModel;

/** The configuration of one execution of maven-compiler-plugin. */
final class CompilerSettings {
    private final Properties properties;
    private final Xpp3Dom configuration;

    private CompilerSettings(Properties properties, Object configuration) {
        this.properties = properties;
        this.configuration = configuration == null ? new Xpp3Dom("configuration") : (Xpp3Dom) configuration;
    }

    /**
     * Returns the lowest release of any execution, or null. The others compile the module descriptor or versioned
     * classes.
     */
    static Integer findRelease(MavenProject project, Map<String, String> userProperties, boolean isTest) {
        Plugin plugin = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin");
        if (plugin == null) {
            return null;
        }
        Properties properties = new Properties();
        properties.putAll(project.getProperties());
        properties.putAll(userProperties);
        return plugin.getExecutions().stream()
                .filter(execution -> execution.getGoals().contains(isTest ? "testCompile" : "compile"))
                .filter(execution -> !"none".equals(execution.getPhase()))
                .map(execution -> new CompilerSettings(properties, execution.getConfiguration()).readRelease(isTest))
                .filter(Objects::nonNull)
                .min(Integer::compare)
                .orElse(null);
    }

    private Integer readRelease(boolean isTest) {
        Xpp3Dom list = configuration.getChild("compilerArgs");
        List<String> arguments = Arrays.stream(list == null ? new Xpp3Dom[0] : list.getChildren())
                .map(Xpp3Dom::getValue).filter(Objects::nonNull).collect(Collectors.toList());
        return Stream.of(
                        ModuleModel.findReleaseArgument(arguments),
                        isTest ? getParameter("testRelease") : null, getParameter("release"),
                        isTest ? getParameter("testTarget") : null, getParameter("target"))
                .map(ModuleModel::parseRelease).filter(Objects::nonNull).findFirst().orElse(null);
    }

    private String getParameter(String name) {
        Xpp3Dom element = configuration.getChild(name);
        if (element != null && element.getValue() != null) {
            return element.getValue();
        }
        return properties.getProperty("maven.compiler." + name);
    }
}
