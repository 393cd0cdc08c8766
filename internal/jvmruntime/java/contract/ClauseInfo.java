package tass.runtime;

import java.util.Arrays;
import java.util.Locale;

/** One predicate or formula of a contract file. */
final class ClauseInfo {
    final Policy policy;
    private final String kind;
    private final String file;
    private final int line;
    private final String text;
    /** The contract's explanation, or "". */
    private final String description;

    ClauseInfo(DataDecoder in) {
        policy = Policy.valueOf(in.readString().toUpperCase(Locale.ROOT));
        kind = in.readString();
        file = in.readString();
        line = Integer.parseInt(in.readString());
        text = in.readString();
        description = in.readString();
    }

    /** Creates a violation whose stack trace omits the generated methods. */
    Violation createViolation(String subject, String outcome) {
        String message = subject + ": " + kind + " " + text + " " + outcome;
        Violation violation = new Violation(kind, file, line, text,
                description.isEmpty() ? message : message + ": " + description);
        violation.subject = subject;
        violation.stack = Arrays.copyOfRange(violation.stack, StackFrames.skipGeneratedFrames(violation.stack),
                violation.stack.length);
        return violation;
    }

    /** Logs violation, and enforces the policy. */
    void reportViolation(Violation violation) {
        logViolation(violation);
        policy.orOverride().enforce(violation);
    }

    /** Logs violation, unless the clause has failed too often for the same blamed frame. */
    void logViolation(Violation violation) {
        ThreadContext context = ThreadContext.suspendChecks(); // the streams of the log may have contracts
        try {
            String thrownClass = violation.thrown == null ? "" : violation.thrown.getClass().getName();
            RateLimiter limiter = RateLimiter.getLimiter(file + line + kind + text + violation.place + thrownClass);
            if (limiter.countViolation()) {
                limiter.setSample(violation, true);
                violation.log();
            }
        } finally {
            ThreadContext.resumeChecks(context);
        }
    }
}
