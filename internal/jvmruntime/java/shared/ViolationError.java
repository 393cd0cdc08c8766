package tass.runtime;

/** Thrown, under the policy "throw", where a contract or a VERIFY statement is violated. */
public final class ViolationError extends AssertionError {
    private static final long serialVersionUID = 1L;

    ViolationError(Violation violation) {
        super(violation.toString(), violation.thrown);
        setStackTrace(violation.stack);
    }
}
