package tass.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A violated clause, confined to one thread. Jars of earlier releases link against its members. */
final class Violation {
    /** The clause's key: verify, requires, ensures-future and so on. */
    final String kind;
    /** The source position of the clause. */
    final String file;
    final int line;
    final String clause;
    /** A one-line description, which includes the clause but not its position. */
    final String message;

    /** The method or class that the clause applies to, or null. */
    String subject;
    /** Who is at fault, "caller" or "method", or null. */
    String blame;
    /** What the clause threw, or null. */
    Throwable thrown;
    /** The values of subexpressions, formatted by {@link Operands}. */
    final Map<String, String> values = new LinkedHashMap<>();
    /** The last few events, oldest first. */
    final List<String> events = new ArrayList<>();
    /** The program's frames, innermost first. */
    StackTraceElement[] stack = programStack();
    /** The blamed stack frame, or null. It is named like its key in the log. */
    StackTraceElement place = stack.length > 0 ? stack[0] : null;
    /** Whether the blamed frame is the call site of the blamed method. */
    boolean placeIsCall;

    Violation(String kind, String file, int line, String clause, String message) {
        this.kind = kind;
        this.file = file;
        this.line = line;
        this.clause = clause;
        this.message = message;
    }

    /** Logs the violation, then enforces the policy, or the system property's if there is one. */
    void report(Policy policy) {
        log();
        policy.orOverride().enforce(this);
    }

    /** Writes the violation to standard error and to the log file. */
    void log() {
        Log.print(toString());
        Log.record(this);
    }

    /** Returns the current stack trace without the runtime's frames at its top. */
    static StackTraceElement[] programStack() {
        StackTraceElement[] frames = new Throwable().getStackTrace();
        int first = 0;
        while (first < frames.length && frames[first].getClassName().startsWith("tass.runtime.")) {
            first++;
        }
        return Arrays.copyOfRange(frames, first, frames.length);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(TextFormat.escapeControlChars(file + ":" + line + ": " + message));
        for (Map.Entry<String, String> value : values.entrySet()) {
            appendDetail(text, value.getKey() + " = " + value.getValue());
        }
        if (!events.isEmpty()) {
            appendDetail(text, "last events: " + String.join("; ", events));
        }
        if (blame != null) {
            appendDetail(text,
                    "blame: the " + blame + (place == null ? "" : (placeIsCall ? ", called at " : ", ") + place));
        }
        return text.toString();
    }

    private static void appendDetail(StringBuilder text, String detail) {
        text.append(System.lineSeparator()).append("    ").append(TextFormat.escapeControlChars(detail));
    }
}
