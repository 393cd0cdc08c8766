package tass.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A clause that evaluated to false or threw. It is not yet a violation: a requires-else may allow the call. */
public final class ClauseFailure {
    /** The sentinel for an int-valued old(...) that threw. It is outside the range of int. */
    private static final long FAILED_INT = Long.MIN_VALUE;
    private static final ThreadLocal<String> LAST_OLD_FAILURE = new ThreadLocal<>();

    private final ClauseInfo clause;
    private final Throwable thrown;
    private final String[] names;
    /** For each name, the collections that the enclosing quantifiers range over, as source text. */
    private final String[] sources;
    /** Bit i is set if the expression names[i] was evaluated. */
    private final int evaluatedMask;
    private final List<Object> values = new ArrayList<>();
    private final List<String> events;

    private ClauseFailure(Throwable thrown, DataDecoder in, int evaluatedMask) {
        clause = new ClauseInfo(in);
        names = in.readStrings();
        sources = in.readStrings();
        events = Collections.emptyList();
        this.thrown = thrown;
        this.evaluatedMask = evaluatedMask;
    }

    ClauseFailure(ClauseInfo clause, List<String> events) {
        this.clause = clause;
        this.events = events;
        names = new String[0];
        sources = names;
        thrown = null;
        evaluatedMask = 0;
    }

    static {
        Log.start();
        // The first violation may occur on a nearly full stack, where class loading is unsafe.
        ThreadContext.ensureInitialized();
        isViolation(Policy.LOG);
    }

    /** Called at each checked call, so that the log file exists even if there is no violation. */
    public static void ensureInitialized() {
        // The static initializer does the work.
    }

    /** Records whether thrown is a stack overflow, and reports whether it is a violation. */
    public static boolean isViolation(Object thrown) {
        StackSpaceCheck.recordThrowable(thrown);
        return thrown instanceof ViolationError;
    }

    /** Adds the method's exception, the likely cause, as suppressed to the violation that replaces it. */
    public static Throwable addSuppressedCause(Throwable violation, Object thrown) {
        if (violation instanceof ViolationError) {
            violation.addSuppressed((Throwable) thrown);
        }
        return violation;
    }

    /** Creates the failure of a predicate. If the predicate returned false, thrown is null. */
    public static ClauseFailure createFailure(Throwable thrown, String data, int evaluatedMask) {
        StackSpaceCheck.requireFreeStack();
        rethrowVmError(thrown);
        return new ClauseFailure(thrown, new DataDecoder(data), evaluatedMask);
    }

    /** Stack or heap exhaustion is not a failure of the predicate. */
    private static void rethrowVmError(Throwable thrown) {
        if (thrown instanceof VirtualMachineError) {
            throw (VirtualMachineError) thrown;
        }
    }

    /** Adds the value for the next name. */
    public ClauseFailure addValue(Object value) {
        values.add(value);
        return this;
    }

    /**
     * Reports a failure, unless the receiver is a mock or the failure is of a suspended invariant.
     *
     * @param pendingException the exception that the method is throwing, or null
     * @param wovenRoot for an invariant, the topmost class with woven constructors, or ""; otherwise null
     */
    public static void reportFailure(ClauseFailure failure, String siteData, Object self, Object pendingException,
            String wovenRoot) {
        boolean isInvariant = wovenRoot != null;
        if (ThreadContext.isSuspended() || isInvariant && ThreadContext.getIfOutermost(self) == null) {
            return;
        }
        ThreadContext context = ThreadContext.suspendChecks(); // formatting a value calls its toString
        try {
            CheckSite site = new CheckSite(siteData);
            StackTraceElement[] stack = Violation.programStack();
            if (isInvariant && ThreadContext.isUnderConstruction(self, wovenRoot, stack)
                    || site.inPlatform && StackFrames.isCalledByRuntime(stack) || Mocks.isMock(self)) {
                return;
            }
            Violation violation = failure.createViolation(site, pendingException);
            if (failure.clause.policy.orOverride() != Policy.LOG || !DuplicateFilter.isDuplicate(violation, self)) {
                failure.clause.reportViolation(violation);
            }
        } finally {
            ThreadContext.resumeChecks(context);
        }
    }

    private Violation createViolation(CheckSite site, Object pendingException) {
        Operands operands = new Operands();
        for (int i = 0; i < names.length; i++) {
            if ((evaluatedMask >> i & 1) != 0) {
                Object value = values.get(i);
                boolean isText = value instanceof CharSequence || value instanceof Character || value instanceof byte[];
                operands.addValue(names[i], value,
                        SecretDetector.isSecretName(sources[i]) || isText && site.handlesSecrets());
            }
        }
        Violation violation = clause.createViolation(site.subject,
                (thrown == null ? "is false" : "threw " + operands.formatThrowable(thrown)) + site.phaseSuffix);
        site.assignBlame(violation);
        violation.thrown = thrown;
        violation.events.addAll(events);
        violation.values.putAll(operands.formatValues());
        if (pendingException != null) {
            violation.values.put("thrown", operands.formatThrowable(pendingException));
        }
        return violation;
    }

    /** Returns a placeholder for an old(...) that threw. It is rethrown only if a clause reads it. */
    public static Object captureOldFailure(Throwable thrown) {
        rethrowVmError(thrown);
        return new OldValueException(thrown.toString());
    }

    /** Like captureOldFailure, for an int, which is stored in a long to avoid boxing. */
    public static long captureOldIntFailure(Throwable thrown) {
        rethrowVmError(thrown);
        LAST_OLD_FAILURE.set(thrown.toString());
        return FAILED_INT;
    }

    /** Returns the value of an old(...), or throws if its evaluation threw. */
    public static Object readOldValue(Object old) {
        if (old instanceof OldValueException) {
            throw (OldValueException) old;
        }
        return old;
    }

    /** The overload for an int that is stored in a long. */
    public static int readOldValue(long old) {
        if (old == FAILED_INT) {
            throw new OldValueException(LAST_OLD_FAILURE.get());
        }
        return (int) old;
    }

    private static final class OldValueException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        OldValueException(String cause) {
            super(cause, null, false, false);
        }

        @Override
        public String toString() {
            return getMessage() + ", in old(...)";
        }
    }
}
