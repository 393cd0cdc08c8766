package tass.runtime;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.StringJoiner;

/** The runtime's output: standard error, and the JSON Lines file that -Dtass.log names. */
final class Log {
    /** Incremented only if a reader of older records would misread newer ones. */
    private static final int VERSION = 1;
    private static final int MAX_FRAMES = 32;
    private static final String PATH = System.getProperty("tass.log");

    /** Null if tass.log is unset, or after an I/O error. Guarded by the class lock. */
    private static OutputStream file = openFile();

    private Log() {}

    /** Opens the file, so that it exists even if there is no violation. */
    static void start() {
        // Class initialization does the work.
    }

    /** Prints lines, which must already be escaped, in one write. */
    static void print(String lines) {
        System.err.println(lines);
    }

    /** Prints a warning of the runtime. */
    static void warn(String message) {
        print("tass: " + TextFormat.escapeControlChars(message));
    }

    static boolean hasFile() {
        return PATH != null;
    }

    /** Appends a violation to the file, if there is one. */
    static void record(Violation violation) {
        if (hasFile()) {
            appendLine((toJson(violation) + "\n").getBytes(StandardCharsets.US_ASCII));
        }
    }

    private static OutputStream openFile() {
        if (PATH == null) {
            return null;
        }
        try {
            new File(PATH).getAbsoluteFile().getParentFile().mkdirs();
            return new FileOutputStream(PATH, true);
        } catch (IOException | RuntimeException e) {
            warn("cannot open the log that -Dtass.log names: " + e.getMessage());
            return null;
        }
    }

    /** One unbuffered write survives a halt, and lets several JVMs share the file. */
    private static synchronized void appendLine(byte[] line) {
        try {
            if (file != null) {
                file.write(line);
            }
        } catch (IOException e) {
            file = null;
            warn("cannot write " + PATH + ", so further violations are not logged: " + e.getMessage());
        }
    }

    private static String toJson(Violation violation) {
        StringJoiner values = newJsonArray();
        for (Map.Entry<String, String> value : violation.values.entrySet()) {
            if (!value.getKey().equals(RateLimiter.COUNT_KEY)) {
                values.add(
                        new Json().addString("name", value.getKey()).addString("value", value.getValue()).toString());
            }
        }
        StringJoiner events = newJsonArray();
        for (String event : violation.events) {
            events.add(TextFormat.quoteJson(event));
        }
        StringJoiner stack = newJsonArray();
        for (int i = 0; i < Math.min(violation.stack.length, MAX_FRAMES); i++) {
            stack.add(toJson(violation.stack[i]));
        }
        return new Json()
                .addRaw("version", VERSION)
                .addRaw("millis", System.currentTimeMillis())
                .addString("thread", Thread.currentThread().getName())
                .addString("kind", violation.kind)
                .addString("file", violation.file)
                .addRaw("line", violation.line)
                .addString("clause", violation.clause)
                .addString("message", violation.message)
                .addString("subject", violation.subject)
                .addString("blame", violation.blame)
                .addString("thrown", violation.thrown == null ? null : violation.thrown.getClass().getName())
                .addRaw("count", violation.values.get(RateLimiter.COUNT_KEY))
                .addRaw("values", values)
                .addRaw("events", events)
                .addRaw("place", violation.place == null ? null : toJson(violation.place))
                .addRaw("stack", stack)
                .toString();
    }

    private static String toJson(StackTraceElement frame) {
        return new Json()
                .addString("class", frame.getClassName())
                .addString("method", frame.getMethodName())
                .addString("file", frame.getFileName())
                .addRaw("line", Math.max(frame.getLineNumber(), 0))
                .toString();
    }

    private static StringJoiner newJsonArray() {
        return new StringJoiner(",", "[", "]");
    }

    /** A JSON object that omits null members. */
    private static final class Json {
        private final StringJoiner members = new StringJoiner(",", "{", "}");

        Json addString(String name, String value) {
            return addRaw(name, value == null ? null : TextFormat.quoteJson(value));
        }

        Json addRaw(String name, Object value) {
            if (value != null) {
                members.add(TextFormat.quoteJson(name) + ":" + value);
            }
            return this;
        }

        @Override
        public String toString() {
            return members.toString();
        }
    }
}
