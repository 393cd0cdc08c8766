package tass.runtime;

import java.util.Collections;
import java.util.Map;

/** One VERIFY statement. Only generated code uses this class. */
public final class Verify {
    /** Guards against reentrancy: printing may run code that has VERIFY statements of its own. */
    private static final ThreadLocal<boolean[]> REPORTING = new ThreadLocal<boolean[]>() {
        @Override
        protected boolean[] initialValue() {
            return new boolean[1];
        }
    };

    final String file;
    final int line;
    final String expression;
    final VerifyCounter trueCount = new VerifyCounter();
    final VerifyCounter falseCount = new VerifyCounter();
    final VerifyCounter thrownCount = new VerifyCounter();
    private final Policy policy;

    private Verify(String file, int line, String expression, Policy policy) {
        this.file = file;
        this.line = line;
        this.expression = expression;
        this.policy = policy;
    }

    /**
     * Creates a statement and registers it with the control panel.
     *
     * @param file the source file
     * @param line the line of the marker
     * @param expression the expression as written
     * @param policy log, throw or quit
     * @param panel whether tass verify was given --panel
     * @return the statement
     */
    public static Verify declare(String file, int line, String expression, String policy, boolean panel) {
        Policy effectivePolicy = SystemProperties.parseChoice(policy, Policy.values()).orOverride();
        Verify statement = new Verify(file, line, expression, effectivePolicy);
        VerifyControls.registerStatement(statement, panel);
        return statement;
    }

    /**
     * Records the value of the expression.
     *
     * @param value the result of evaluating it
     */
    public void check(boolean value) {
        if (!value) {
            falseCount.increment();
            reportOutcome(false, null);
            return;
        }
        trueCount.increment();
        if (VerifyControls.isLoggingTrue()) {
            reportOutcome(true, null);
        }
    }

    /**
     * Records that the expression threw an exception.
     *
     * @param thrown the exception
     */
    public void threw(Throwable thrown) {
        if (thrown instanceof ViolationError) {
            // Thrown by the throw policy, here or in a method that the expression called.
            throw (ViolationError) thrown;
        }
        if (thrown instanceof InterruptedException) {
            Thread.currentThread().interrupt();
        }
        StackSpaceCheck.recordThrowable(thrown);
        StackSpaceCheck.requireFreeStack();
        thrownCount.increment();
        reportOutcome(false, thrown);
    }

    private void reportOutcome(boolean value, Throwable thrown) {
        boolean[] reporting = REPORTING.get();
        if (reporting[0]) {
            return;
        }
        reporting[0] = true;
        try {
            if (value) {
                printOutcome("VERIFY true: " + expression, true, null, Collections.<String, String>emptyMap());
            } else {
                reportViolation(thrown);
            }
        } finally {
            reporting[0] = false; // a call could overflow the stack
        }
    }

    private void reportViolation(Throwable thrown) {
        boolean isPrinted = VerifyControls.getLoggedOutcomes().includes(false);
        RateLimiter limiter = RateLimiter.getLimiter(
                System.identityHashCode(this) + file + line + (thrown == null ? "" : thrown.getClass().getName()));
        boolean isWritten = (isPrinted || Log.hasFile()) && limiter.countViolation();
        // Creating a Violation captures a stack trace, which is slow.
        Violation violation = isWritten || policy != Policy.LOG ? createViolation(thrown) : null;
        if (isWritten) {
            limiter.setSample(violation, isPrinted);
            if (isPrinted) {
                printOutcome(violation.message, false, thrown, violation.values);
            }
            Log.record(violation);
        }
        VerifyControls.onFalseStatement();
        policy.enforce(violation);
    }

    private Violation createViolation(Throwable thrown) {
        Operands operands = VerifyOperands.getReportedOperands();
        String message = "VERIFY false: " + expression;
        if (thrown != null) {
            String description = operands.formatThrowable(thrown);
            // The JVM's description of a null would name the generated code.
            boolean isOmitted = description.contains(".capture(") || SecretDetector.isSecretName(expression);
            message = "VERIFY threw: " + expression + " (" + (isOmitted ? thrown.getClass().getName() : description)
                    + ")";
        }
        Violation violation = new Violation("verify", file, line, expression, message);
        violation.thrown = thrown;
        violation.values.putAll(operands.formatValues());
        return violation;
    }

    private void printOutcome(String message, boolean value, Throwable thrown, Map<String, String> values) {
        StringBuilder lines = new StringBuilder(TextFormat.escapeControlChars(file + ":" + line + ": " + message));
        for (Map.Entry<String, String> operand : values.entrySet()) {
            lines.append(System.lineSeparator()).append("    ")
                    .append(TextFormat.escapeControlChars(operand.getKey() + " = " + operand.getValue()));
        }
        if (VerifyControls.getStackTraceOutcomes().includes(value)) {
            for (StackTraceElement frame : thrown == null ? Violation.programStack() : thrown.getStackTrace()) {
                lines.append(System.lineSeparator()).append("\tat ")
                        .append(TextFormat.escapeControlChars(frame.toString()));
            }
        }
        Log.print(lines.toString());
    }
}
