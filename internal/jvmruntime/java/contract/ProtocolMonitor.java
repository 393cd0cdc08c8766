package tass.runtime;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;

/** Monitors the temporal formulas of one contract, over all of its traces. The owner of an event selects a trace. */
public abstract class ProtocolMonitor {
    final ProductAutomaton automaton;
    /** Whether traces belong to objects, as opposed to calls or the program. */
    final boolean isPerObject;

    ProtocolMonitor(DataDecoder in, boolean isPerObject) {
        this.isPerObject = isPerObject;
        automaton = new ProductAutomaton(in);
    }

    static ProtocolMonitor readMonitor(DataDecoder in) {
        String scope = in.readString();
        ProtocolMonitor monitor = scope.equals("parametric") ? new ParametricMonitor(in) : new ScopedMonitor(in, scope);
        TraceCleaner.registerProtocol(monitor);
        return monitor;
    }

    /**
     * Advances the traces of owner, and reports the future formulas that fail.
     *
     * @param flags the CallFlags of the call
     * @param location the encoded location of the call site, or null if it is unknown
     * @param site the data of a CheckSite
     * @return the failure of the first false requires-past, or null
     */
    public abstract ClauseFailure addEvent(Object owner, int letter, int flags, String location, String site);

    /** Returns a monitor variable of the trace of owner, boxed, or null if it is unset or has been collected. */
    public final Object readVariable(Object owner, int index) {
        EventTrace trace = findVariables(owner, false);
        Object[] variables = trace == null ? null : trace.variables;
        Object value = variables == null || index >= variables.length ? null : variables[index];
        return value instanceof WeakReference ? ((WeakReference<?>) value).get() : value;
    }

    /** Sets a monitor variable. Only a string or a boxed primitive is held strongly, since it has no identity. */
    public final void writeVariable(Object owner, int index, Object value) {
        boolean isStrong = value == null || value instanceof String || value instanceof Boolean
                || value instanceof Character || value instanceof Number && value.getClass().getClassLoader() == null;
        EventTrace trace = findVariables(owner, true);
        synchronized (trace) {
            Object[] variables = trace.variables == null ? new Object[0] : trace.variables;
            variables = Arrays.copyOf(variables, Math.max(variables.length, index + 1));
            variables[index] = isStrong ? value : new WeakReference<>(value);
            trace.variables = variables;
        }
    }

    /** Returns the result of readVariable, or zero if that is null. */
    public static Object getOrZero(Object value, Object zero) {
        return value != null ? value : zero;
    }

    /** Returns the trace that has the variables of owner. It may be null, unless creates is true. */
    abstract EventTrace findVariables(Object owner, boolean creates);

    /**
     * Records that code that is not woven has received value, an object or an array of them, and so may fulfil its
     * obligations unobserved.
     *
     * @param wrapper the new object whose constructor received value, if the contract applies to it, or else null
     */
    public final void recordEscape(Object value, Object wrapper) {
        if (value instanceof Object[]) {
            for (Object element : (Object[]) value) {
                recordEscape(element, null);
            }
        } else if (value != null && !ThreadContext.isSuspended()) {
            recordObjectEscape(value, wrapper);
        }
    }

    abstract void recordObjectEscape(Object object, Object wrapper);

    abstract TraceTable.Entry createEntry(Object key, int parameter);

    /** Returns the traces that have not ended. */
    abstract List<EventTrace> listTraces();

    abstract void sweepAfterCollection();
}
