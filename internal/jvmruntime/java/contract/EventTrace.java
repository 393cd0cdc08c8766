package tass.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import tass.runtime.MonitorState.Transition;

/** The monitor state of one object, one binding, one thread's call, or the program. It references its owner weakly. */
public class EventTrace extends TraceTable.Entry {
    private static final AtomicReferenceFieldUpdater<EventTrace, MonitorState> STATE =
            AtomicReferenceFieldUpdater.newUpdater(EventTrace.class, MonitorState.class, "state");
    private static final int LETTER_BITS = 12;
    /** The origin of an obligation that the JDK has incurred for an object of its own. */
    private static final Object PLATFORM_ORIGIN = new Object();

    final ProtocolMonitor protocol;
    /** Null once the trace is retired. */
    volatile MonitorState state;
    /** Whether the trace is kept in the initial state too. Guarded by the table's lock. */
    boolean isPinned;
    /** The trace that receives the events of the owner, if that wraps another object, or null. */
    EventTrace wrappedTrace;
    /** The monitor variables up to the last one that is set, or null. The array is never modified. */
    volatile Object[] variables;

    // Data races on the following fields are benign.
    /** The last five letters, each plus one. */
    private long history;
    /** For each formula, where its obligation arose: an encoded location or a StackTraceElement. */
    private Object[] origins;
    private boolean isUsedByApplication;
    private boolean hasEscaped;
    /** The call depth, for the scope "call". */
    private int depth;

    EventTrace(ProtocolMonitor protocol, Object owner, MonitorState initialState) {
        super(owner, protocol.automaton.hasFutureFormula);
        this.protocol = protocol;
        STATE.lazySet(this, initialState);
    }

    /** Continues the trace parent, which has fewer parameters. */
    final void copyFrom(EventTrace parent) {
        STATE.lazySet(this, parent.state);
        history = parent.history;
        origins = parent.origins == null ? null : parent.origins.clone();
        isUsedByApplication = parent.isUsedByApplication;
        hasEscaped = parent.hasEscaped;
    }

    /** Advances the monitor atomically. Returns null if the trace is retired. */
    final Transition advanceState(int letter, int flags, String location) {
        MonitorState from;
        Transition transition;
        do {
            from = state;
            if (from == null) {
                return null;
            }
            transition = protocol.automaton.getTransition(from, letter, flags);
        } while (transition.target != from && !STATE.compareAndSet(this, from, transition.target));
        history = history << LETTER_BITS | letter + 1;
        isUsedByApplication |= (flags & CallFlags.IN_PLATFORM) == 0;
        if (transition.hasArisingFormula) {
            recordOrigin(transition, location != null ? location : findOrigin(flags));
        }
        return transition;
    }

    /** Walks the stack, which is slow. Woven callers pass their location instead. */
    private Object findOrigin(int flags) {
        StackTraceElement[] stack = Violation.programStack();
        return isPlatformInternal(flags, stack) ? PLATFORM_ORIGIN : StackFrames.findApplicationCaller(stack);
    }

    private void recordOrigin(Transition transition, Object origin) {
        Object[] recorded = origins;
        if (recorded == null) {
            recorded = new Object[protocol.automaton.formulas.length];
            origins = recorded;
        }
        for (int index : transition.arisingFormulas) {
            if (recorded[index] != origin) { // avoids the garbage collector's write barrier
                recorded[index] = origin;
            }
        }
    }

    /** Reports whether the JDK makes the call on itself, or on an object that the application has never used. */
    private boolean isPlatformInternal(int flags, StackTraceElement[] stack) {
        return (flags & CallFlags.IN_PLATFORM) != 0 && protocol.isPerObject
                && (!isUsedByApplication || (flags & CallFlags.SELF_CALL) != 0)
                && !StackFrames.isCalledByApplication(stack);
    }

    /** Reports the future formulas that transition violates. Returns the failure of its first past one, or null. */
    final ClauseFailure reportViolations(Transition transition, int flags, String siteData) {
        StackSpaceCheck.requireFreeStack();
        if ((flags & CallFlags.IN_PLATFORM) != 0 && isPlatformInternal(flags, Violation.programStack())) {
            return null;
        }
        ClauseFailure precondition = null;
        for (int index : transition.violatedFormulas) {
            FormulaMonitor formula = protocol.automaton.formulas[index];
            if (formula.isFuture() && !(hasEscaped && formula.canBePending())) {
                Violation violation = createViolation(formula, "is false");
                new CheckSite(siteData).assignBlame(violation);
                if (getOrigin(index) != null) {
                    violation.values.put("origin", getOrigin(index).toString());
                }
                formula.clause.reportViolation(violation);
            } else if (!formula.isFuture() && precondition == null) {
                precondition = new ClauseFailure(formula.clause, listRecentEvents());
            }
        }
        return precondition;
    }

    private StackTraceElement getOrigin(int index) {
        Object origin = origins == null ? null : origins[index];
        if (origin instanceof String) {
            DataDecoder in = new DataDecoder((String) origin);
            String[] parts = in.readStrings();
            return new StackTraceElement(parts[0], parts[1], parts[2].isEmpty() ? null : parts[2],
                    Integer.parseInt(parts[3]));
        }
        return origin == PLATFORM_ORIGIN ? null : (StackTraceElement) origin;
    }

    private Violation createViolation(FormulaMonitor formula, String outcome) {
        Violation violation = formula.clause.createViolation(formula.subject, outcome);
        violation.events.addAll(listRecentEvents());
        return violation;
    }

    /** Creates the violation of an unmet obligation, which blames the call that it arose from. */
    private Violation createUnmetViolation(int index, String phaseSuffix) {
        Violation violation = createViolation(protocol.automaton.formulas[index], "is still unmet " + phaseSuffix);
        violation.blame = "caller";
        violation.place = getOrigin(index);
        return violation;
    }

    private List<String> listRecentEvents() {
        String[] letters = protocol.automaton.letters;
        List<String> events = new ArrayList<>();
        long remainingHistory = history;
        for (int i = 0; i < Long.SIZE / LETTER_BITS; i++, remainingHistory >>>= LETTER_BITS) {
            int letter = ((int) remainingHistory & (1 << LETTER_BITS) - 1) - 1;
            if (letter >= 0 && letter < letters.length) {
                events.add(letters[letter]);
            }
        }
        Collections.reverse(events);
        return events;
    }

    /** Stops reporting the formulas that wait for an event, since events may be missing from now on. */
    final void markEscaped() {
        hasEscaped = true;
    }

    @Override
    boolean tryRetire() {
        if (get() == null) {
            return !hasPendingObligation();
        }
        MonitorState start = protocol.automaton.start;
        return !isPinned && !hasEscaped && state == start && STATE.compareAndSet(this, start, null);
    }

    @Override
    final void endTraces() {
        TraceCleaner.endCollectedTrace(this);
    }

    /** Resets a thread's trace, unless a call is in progress. */
    final EventTrace beginCall() {
        if (depth == 0) {
            STATE.lazySet(this, protocol.automaton.start);
            history = 0;
            if (variables != null) {
                variables = null;
            }
        }
        return this;
    }

    /** Discards the obligations of a call that a violation has aborted. */
    public static void abortCall(EventTrace trace) {
        if (trace != null) {
            trace.beginCall();
        }
    }

    /** Adds change to the call depth: 1 on entry, and -1 on exit. */
    public static void adjustDepth(EventTrace trace, int change) {
        if (trace != null) {
            trace.depth += change;
        }
    }

    /** Reports the pending obligations, if the outermost call has ended. */
    public static void endCall(EventTrace trace) {
        if (trace == null || trace.depth > 0) {
            return;
        }
        for (int index : trace.takePendingFormulas()) {
            StackSpaceCheck.requireFreeStack();
            Violation violation = trace.createUnmetViolation(index, "at the end of the call");
            trace.protocol.automaton.formulas[index].clause.reportViolation(violation);
        }
    }

    /** Logs the pending obligations when there is no caller to throw to. Returns their strictest policy. */
    final Policy logPendingObligations(String phaseSuffix) {
        Policy strictest = Policy.LOG;
        for (int index : takePendingFormulas()) {
            if (origins == null || origins[index] != PLATFORM_ORIGIN) {
                ClauseInfo clause = protocol.automaton.formulas[index].clause;
                Violation violation = createUnmetViolation(index, phaseSuffix);
                violation.stack = new StackTraceElement[0];
                clause.logViolation(violation);
                strictest = TraceCleaner.getStricterPolicy(strictest, clause.policy.orOverride());
            }
        }
        return strictest;
    }

    /** Ends the trace, and returns its pending formulas to exactly one caller. */
    private int[] takePendingFormulas() {
        MonitorState start = protocol.automaton.start;
        MonitorState last = state;
        boolean isTaken = hasPendingObligation() && last != null && STATE.compareAndSet(this, last, start);
        return (isTaken ? last : start).pendingFormulas;
    }

    final boolean hasPendingObligation() {
        MonitorState current = state;
        return current != null && current.pendingFormulas.length > 0 && !hasEscaped;
    }
}
