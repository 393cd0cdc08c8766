package tass.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An object as one parameter of a ParametricMonitor, with an index of its traces. The monitor's lock guards it. */
final class BindingNode extends TraceTable.Entry {
    private static final BindingTrace[] NO_TRACES = {};

    private final ParametricMonitor monitor;
    private final int parameter;
    /** The first size elements are set. It may be read without the lock, so removal replaces the array. */
    volatile BindingTrace[] traces = NO_TRACES;
    int size;
    /** The number of traces that bind the object, whether they are listed or not. */
    int traceCount;

    BindingNode(ParametricMonitor monitor, Object object, int parameter) {
        super(object, monitor.automaton.hasFutureFormula);
        this.monitor = monitor;
        this.parameter = parameter;
    }

    void addTrace(BindingTrace trace) {
        if (size == traces.length) {
            removeUnneededTraces();
            if (2 * size >= traces.length) {
                traces = Arrays.copyOf(traces, 2 * size + 1);
            }
        }
        traces[size++] = trace;
    }

    List<BindingTrace> listTraces() {
        return new ArrayList<>(Arrays.asList(traces).subList(0, size));
    }

    /** Drops the traces that have ended without a pending obligation, and unlists those that need no listing. */
    void removeUnneededTraces() {
        BindingTrace[] listed = traces;
        int keptCount = 0;
        for (int i = 0; i < size; i++) {
            BindingTrace trace = listed[i];
            if (trace.state != null && !trace.hasPendingObligation() && monitor.hasEnded(trace)) {
                trace.drop();
            }
            if (monitor.isListedUnder(trace, parameter)) {
                keptCount++;
            } else {
                trace.listedParameters &= ~(1 << parameter);
            }
        }
        if (keptCount == size) {
            return;
        }
        BindingTrace[] kept = keptCount == 0 ? NO_TRACES : new BindingTrace[2 * keptCount + 1];
        for (int i = 0, next = 0; next < keptCount; i++) {
            if ((listed[i].listedParameters >> parameter & 1) != 0) {
                kept[next++] = listed[i];
            }
        }
        size = keptCount;
        traces = kept;
    }

    @Override
    boolean tryRetire() {
        removeUnneededTraces();
        for (int i = 0; i < size; i++) {
            if (traces[i].hasPendingObligation()) {
                return false;
            }
        }
        return traceCount == 0 || get() == null;
    }

    @Override
    void endTraces() {
        List<BindingTrace> ended = new ArrayList<>();
        synchronized (monitor) {
            for (BindingTrace trace : listTraces()) {
                if (trace.hasPendingObligation() && monitor.hasEnded(trace)) {
                    ended.add(trace);
                }
            }
        }
        for (BindingTrace trace : ended) {
            trace.endTraces();
        }
    }
}
