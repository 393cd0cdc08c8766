package tass.runtime;

/** The trace of some objects in a ParametricMonitor, whose lock guards it. */
final class BindingTrace extends EventTrace {
    /** The node of each parameter that the trace binds, and otherwise null. */
    final BindingNode[] nodes;
    final int level;
    /** The parameters whose node has this trace in its list. */
    int listedParameters;

    /** Creates a copy of parent or, if that is null, a trace in the initial state. */
    BindingTrace(ParametricMonitor monitor, BindingTrace parent, BindingNode[] nodes, int level) {
        super(monitor, null, monitor.automaton.start);
        this.nodes = nodes;
        this.level = level;
        if (parent != null) {
            copyFrom(parent);
        }
        addToTraceCounts(1);
    }

    /** Reports whether the trace has not been dropped, and binds the given parameters to the same nodes. */
    boolean matches(BindingNode[] others, int parameters) {
        for (int i = 0; i < nodes.length; i++) {
            if ((parameters >> i & 1) != 0 && (nodes[i] == null || nodes[i] != others[i])) {
                return false;
            }
        }
        return state != null;
    }

    /** Adds the trace to the nodes that must list it, and do not. */
    void addToNodes() {
        for (int i = 0; i < nodes.length; i++) {
            if (nodes[i] != null && (listedParameters >> i & 1) == 0
                    && ((ParametricMonitor) protocol).isListedUnder(this, i)) {
                listedParameters |= 1 << i;
                nodes[i].addTrace(this);
            }
        }
    }

    /** Ends the trace without a verdict. Its nodes remove it later. */
    void drop() {
        if (state != null) {
            state = null;
            addToTraceCounts(-1);
        }
    }

    private void addToTraceCounts(int change) {
        for (BindingNode node : nodes) {
            if (node != null) {
                node.traceCount += change;
            }
        }
    }

    int findCollectedParameters() {
        int collected = 0;
        for (int i = 0; i < nodes.length; i++) {
            collected |= nodes[i] != null && nodes[i].get() == null ? 1 << i : 0;
        }
        return collected;
    }

    /** Returns the object of each parameter, or null if one is unbound or collected. */
    Object[] getCompleteBinding() {
        Object[] objects = new Object[nodes.length];
        for (int i = 0; i < nodes.length; i++) {
            objects[i] = nodes[i] == null ? null : nodes[i].get();
            if (objects[i] == null) {
                return null;
            }
        }
        return objects;
    }
}
