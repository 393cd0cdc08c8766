package tass.plugin;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One run of the binary. */
public final class Command {
    private static final int STATUS_FINDINGS = 1;

    private final ProcessBuilder builder;
    private int status;

    public Command(File binary, File workingDirectory, String name) {
        builder = new ProcessBuilder(binary.getPath(), name).directory(workingDirectory).redirectErrorStream(true);
    }

    public Command addArguments(Object... arguments) {
        for (Object argument : arguments) {
            builder.command().add(argument.toString());
        }
        return this;
    }

    /** Adds {@code --name=value}, unless {@code value} is null. */
    public Command addFlag(String name, Object value) {
        return value == null ? this : addArguments("--" + name + "=" + value);
    }

    public Command addFlags(String name, Iterable<?> values) {
        values.forEach(value -> addFlag(name, value));
        return this;
    }

    /** Runs a command that writes a report, and returns whether it passed. Each line goes to one of the loggers. */
    public boolean writeReport(Consumer<String> info, Consumer<String> warning, Consumer<String> error) {
        List<String> lines = runProcess(STATUS_FINDINGS);
        // Without findings to show, the text is one line of summary.
        lines.forEach(status == STATUS_FINDINGS ? error : lines.size() > 1 ? warning : info);
        return status == 0;
    }

    /** Runs a command that must succeed, and returns the lines that it prints. */
    public List<String> readOutput() {
        return runProcess(0);
    }

    private List<String> runProcess(int maxStatus) {
        Process process = startProcess();
        List<String> lines;
        try (BufferedReader reader =
                new BufferedReader(new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
            lines = reader.lines().collect(Collectors.toList());
            status = process.waitFor();
        } catch (IOException e) {
            throw new TassException("cannot read the output of tass", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TassException("interrupted while tass was running");
        } finally {
            process.destroy();
        }
        if (status < 0 || status > maxStatus) {
            throw new TassException("exit status " + status + " from " + String.join("\n", lines));
        }
        return lines;
    }

    private Process startProcess() {
        try {
            return builder.start();
        } catch (IOException e) {
            throw new TassException("cannot start tass", e);
        }
    }
}
