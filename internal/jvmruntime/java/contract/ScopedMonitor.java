package tass.runtime;

import java.util.ArrayList;
import java.util.List;
import tass.runtime.MonitorState.Transition;

/** Has one trace for each object, for each thread's call, or for the program. An event takes no lock. */
public final class ScopedMonitor extends ProtocolMonitor {
    private final TraceTable table = new TraceTable(this, 0);
    private final EventTrace programTrace;
    /** False if the owner is a bound parameter, whose escape affects only the obligations that it already has. */
    private final boolean isPerReceiver;

    ScopedMonitor(DataDecoder in, String scope) {
        super(in, scope.equals("object") || scope.equals("parameter"));
        isPerReceiver = scope.equals("object");
        programTrace = scope.equals("program") ? pinTrace(this) : null;
    }

    /** Returns the trace of the current thread's call, which owns the call's events. */
    public EventTrace findCallTrace() {
        EventTrace trace = (EventTrace) table.findEntry(Thread.currentThread());
        return (trace != null ? trace : pinTrace(Thread.currentThread())).beginCall();
    }

    @Override
    public ClauseFailure addEvent(Object owner, int letter, int flags, String location, String site) {
        EventTrace trace = findTrace(owner);
        Transition transition = trace == null ? null : trace.advanceState(letter, flags, location);
        if (transition == null) {
            return addFirstEvent(owner, letter, flags, location, site);
        }
        return transition.isViolation ? trace.reportViolations(transition, flags, site) : null;
    }

    /** An object without an entry is in the initial state, so a letter that stays there needs none. */
    private ClauseFailure addFirstEvent(Object owner, int letter, int flags, String location, String site) {
        Transition transition = automaton.getTransition(automaton.start, letter, flags);
        if (transition.target == automaton.start && !transition.isViolation) {
            return null;
        }
        TraceCleaner.endCollectedTraces(this);
        EventTrace trace;
        do {
            trace = (EventTrace) table.getOrCreateEntry(owner);
            transition = trace.advanceState(letter, flags, location);
        } while (transition == null);
        return transition.isViolation ? trace.reportViolations(transition, flags, site) : null;
    }

    private EventTrace findTrace(Object owner) {
        if (!isPerObject) {
            return programTrace != null ? programTrace : (EventTrace) owner;
        }
        EventTrace trace = (EventTrace) table.findEntry(owner);
        return trace != null && trace.wrappedTrace != null ? trace.wrappedTrace : trace;
    }

    /** Returns the trace of key, which from now on is kept in the initial state too. */
    private EventTrace pinTrace(Object key) {
        synchronized (table.getLock(key)) {
            EventTrace trace = (EventTrace) table.getOrCreateEntry(key);
            trace.isPinned = true;
            return trace;
        }
    }

    @Override
    EventTrace findVariables(Object owner, boolean creates) {
        if (creates && isPerObject) {
            pinTrace(owner);
        }
        return findTrace(owner);
    }

    @Override
    void sweepAfterCollection() {
        table.sweepAfterCollection();
    }

    @Override
    void recordObjectEscape(Object object, Object wrapper) {
        EventTrace trace = findTrace(object);
        // A wrapper forwards its events, but its past is not that of the wrapped object.
        boolean canShareTrace = wrapper != null && !automaton.hasPastFormula && table.findEntry(wrapper) == null;
        boolean isPending = trace != null && trace.hasPendingObligation();
        if (isPending && canShareTrace) {
            pinTrace(wrapper).wrappedTrace = trace;
        } else if (isPending) {
            trace.markEscaped();
        } else if (isPerReceiver) {
            TraceCleaner.endCollectedTraces(this);
            pinTrace(object).markEscaped();
        }
    }

    @Override
    TraceTable.Entry createEntry(Object key, int parameter) {
        return new EventTrace(this, key, automaton.start);
    }

    @Override
    List<EventTrace> listTraces() {
        List<EventTrace> traces = new ArrayList<>();
        for (TraceTable.Entry entry : table.listEntries()) {
            traces.add((EventTrace) entry);
        }
        return traces;
    }
}
