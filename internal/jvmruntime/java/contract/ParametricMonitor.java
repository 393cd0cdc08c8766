package tass.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import tass.runtime.MonitorState.Transition;

/**
 * Monitors a contract with several parameters by trace slicing (Chen and Rosu, TACAS 2009). The owner of an event is
 * an array with an object, or null, for each parameter.
 *
 * <p>A set of parameters is a bit mask. Package plan has proved that the sets for which a state can differ form a
 * chain, whose indexes are the levels. A binding without a trace has the state of its parent: the trace at the highest
 * level that agrees with it, or else the initial state. So a trace is created only when it departs from its parent,
 * and is dropped when it returns there, or when the objects that could violate it have been collected.
 *
 * <p>An event that changes no state takes no lock. All others hold the lock of this object.
 */
public final class ParametricMonitor extends ProtocolMonitor {
    private static final Object[][] NO_BINDINGS = {};
    private static final int ACTIVITY_KNOWN = 1 << 30;

    /** The parameters of each level. */
    private final char[] levels;
    /** For each level, the parameters of the events that can lead to a violation, and of all that affect it. */
    private final char[][] violatingEvents;
    private final char[][] affectingEvents;
    /** For each letter, its parameters, and the levels that it can extend: bit 0 for none, and bit n + 1 for n. */
    private final char[] letterParameters;
    private final char[] extendedLevels;
    /** Whether an object's node lists all its traces. Otherwise it omits those that its events cannot change. */
    private final boolean listsAllTraces;
    /** The BindingNode of each object, by parameter. */
    private final TraceTable[] tables;

    ParametricMonitor(DataDecoder in) {
        super(in, true);
        tables = new TraceTable[in.readNumber()];
        for (int i = 0; i < tables.length; i++) {
            tables[i] = new TraceTable(this, i);
        }
        listsAllTraces = in.readNumber() != 0 || automaton.hasFutureFormula;
        letterParameters = in.readNumbers(automaton.letters.length);
        extendedLevels = in.readNumbers(automaton.letters.length);
        levels = in.readNumbers(in.readNumber());
        violatingEvents = new char[levels.length][];
        affectingEvents = new char[levels.length][];
        for (int i = 0; i < levels.length; i++) {
            violatingEvents[i] = in.readNumbers(in.readNumber());
            affectingEvents[i] = in.readNumbers(in.readNumber());
        }
    }

    @Override
    public ClauseFailure addEvent(Object owner, int letter, int flags, String location, String site) {
        Object[] objects = (Object[]) owner;
        if (!mayChangeTrace(objects, letter) && !mayExtendTrace(objects, letter)) {
            return null;
        }
        TraceCleaner.endCollectedTraces(this);
        BindingTrace violatedTrace = null;
        Transition violation = null;
        synchronized (this) {
            BindingNode[] nodes = findNodes(objects);
            BindingNode index = selectIndex(nodes, letterParameters[letter]);
            List<BindingTrace> traces = new ArrayList<>(2);
            addMatches(index, nodes, letterParameters[letter], traces);
            addExtensions(objects, nodes, letter, traces);
            for (BindingTrace trace : traces) {
                Transition transition = trace.advanceState(letter, flags, location);
                if (transition != null && transition.isViolation && violation == null) {
                    violatedTrace = trace;
                    violation = transition;
                }
            }
            for (BindingTrace trace : traces) {
                updateIndexes(trace);
            }
            if (index != null) {
                index.removeUnneededTraces();
            }
        }
        return violation == null ? null : violatedTrace.reportViolations(violation, flags, site);
    }

    private boolean mayChangeTrace(Object[] objects, int letter) {
        int parameter = getLastParameter(letterParameters[letter]);
        BindingNode node = (BindingNode) tables[parameter].findEntry(objects[parameter]);
        if (node != null) {
            for (BindingTrace trace : node.traces) {
                if (trace == null) {
                    break;
                }
                if (isChangedBy(trace.state, letter)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean mayExtendTrace(Object[] objects, int letter) {
        for (int level = 0; extendedLevels[letter] > 1 && level < levels.length; level++) {
            int shared = getLastParameter(levels[level] & letterParameters[letter]);
            if ((extendedLevels[letter] >> level + 1 & 1) != 0 && tables[shared].findEntry(objects[shared]) != null) {
                return true;
            }
        }
        return (extendedLevels[letter] & 1) != 0;
    }

    private boolean isChangedBy(MonitorState state, int letter) {
        Transition transition = state == null ? null : automaton.getTransition(state, letter, 0);
        return transition != null && (transition.target != state || transition.isViolation);
    }

    private BindingNode[] findNodes(Object[] objects) {
        BindingNode[] nodes = new BindingNode[tables.length];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = objects[i] == null ? null : (BindingNode) tables[i].findEntry(objects[i]);
        }
        return nodes;
    }

    private static int getLastParameter(int parameters) {
        return 31 - Integer.numberOfLeadingZeros(parameters);
    }

    /** Returns a node that lists the relevant traces with the given parameters, or null if there is no trace. */
    private BindingNode selectIndex(BindingNode[] nodes, int parameters) {
        BindingNode index = nodes[getLastParameter(parameters)];
        for (int i = 0; i < nodes.length && index != null; i++) {
            if ((parameters >> i & 1) != 0 && (nodes[i] == null || listsAllTraces && nodes[i].size < index.size)) {
                index = nodes[i];
            }
        }
        return index;
    }

    /** Adds the traces of index that bind the given parameters as nodes does. */
    private static void addMatches(BindingNode index, BindingNode[] nodes, int parameters, List<BindingTrace> matches) {
        for (int i = 0; index != null && i < index.size; i++) {
            if (index.traces[i].matches(nodes, parameters)) {
                matches.add(index.traces[i]);
            }
        }
    }

    /** Adds a trace for each binding that the event makes depart from a parent with fewer parameters. */
    private void addExtensions(Object[] objects, BindingNode[] nodes, int letter, List<BindingTrace> traces) {
        for (int level = levels.length - 1; level >= 0; level--) {
            if ((extendedLevels[letter] >> level + 1 & 1) != 0) {
                int shared = levels[level] & letterParameters[letter];
                List<BindingTrace> parents = new ArrayList<>(2);
                addMatches(selectIndex(nodes, shared), nodes, shared, parents);
                for (BindingTrace parent : parents) {
                    if (parent.level == level && isChangedBy(parent.state, letter)) {
                        addExtension(parent, objects, nodes, letter, traces);
                    }
                }
            }
        }
        if ((extendedLevels[letter] & 1) != 0) {
            addExtension(null, objects, nodes, letter, traces);
        }
    }

    private void addExtension(BindingTrace parent, Object[] objects, BindingNode[] eventNodes, int letter,
            List<BindingTrace> traces) {
        BindingNode[] nodes = eventNodes.clone();
        for (int i = 0; parent != null && i < nodes.length; i++) {
            if (parent.nodes[i] != null) {
                nodes[i] = parent.nodes[i];
            }
        }
        int parameters = letterParameters[letter] | (parent == null ? 0 : levels[parent.level]);
        int level = 0;
        while (levels[level] != parameters) {
            level++;
        }
        if (findTrace(nodes, level) == parent) {
            traces.add(createTrace(parent, objects, nodes, level));
        }
    }

    /** Returns the trace at the highest level up to maxLevel that agrees with nodes, or null. */
    private BindingTrace findTrace(BindingNode[] nodes, int maxLevel) {
        for (int level = maxLevel; level >= 0; level--) {
            BindingNode index = selectIndex(nodes, levels[level]);
            for (int i = 0; index != null && i < index.size; i++) {
                if (index.traces[i].level == level && index.traces[i].matches(nodes, levels[level])) {
                    return index.traces[i];
                }
            }
        }
        return null;
    }

    private BindingTrace createTrace(BindingTrace parent, Object[] objects, BindingNode[] nodes, int level) {
        for (int i = 0; i < nodes.length; i++) {
            if (nodes[i] == null && objects[i] != null) {
                nodes[i] = (BindingNode) tables[i].getOrCreateEntry(objects[i]);
            }
        }
        BindingTrace trace = new BindingTrace(this, parent, nodes, level);
        trace.addToNodes();
        return trace;
    }

    /** Drops a trace that has the state of its parent, or else lists it where its new state requires. */
    private void updateIndexes(BindingTrace trace) {
        BindingTrace parent = findTrace(trace.nodes, trace.level - 1);
        MonitorState inherited = parent == null ? automaton.start : parent.state;
        if (trace.state == inherited && !trace.isPinned && !trace.hasPendingObligation()) {
            trace.drop();
        } else {
            trace.addToNodes();
        }
    }

    /** Reports whether the node of a parameter must list trace. */
    boolean isListedUnder(BindingTrace trace, int parameter) {
        MonitorState state = trace.state;
        if (state == null || listsAllTraces || trace.level < levels.length - 1
                || parameter == getLastParameter(levels[trace.level])) {
            return state != null;
        }
        if (state.activeParameters == 0) {
            int active = ACTIVITY_KNOWN;
            for (int letter = 0; letter < letterParameters.length; letter++) {
                active |= isChangedBy(state, letter) ? 1 << getLastParameter(letterParameters[letter]) : 0;
            }
            state.activeParameters = active;
        }
        return (state.activeParameters >> parameter & 1) != 0;
    }

    /** Reports whether the objects that remain are too few for any further violation of trace, except at its end. */
    boolean hasEnded(BindingTrace trace) {
        int collected = trace.findCollectedParameters();
        boolean needsTrigger = !automaton.hasFutureFormula || trace.level == 0 && !automaton.hasObligation(trace.state);
        for (char parameters : (needsTrigger ? violatingEvents : affectingEvents)[trace.level]) {
            if ((parameters & collected) == 0) {
                return false;
            }
        }
        return collected != 0;
    }

    /** Returns the objects of each trace that has all parameters, and agrees with the non-null objects. */
    public Object[][] completeBinding(Object[] objects) {
        int parameters = 0;
        for (int i = 0; i < objects.length; i++) {
            parameters |= objects[i] == null ? 0 : 1 << i;
        }
        int last = getLastParameter(parameters);
        if (tables[last].findEntry(objects[last]) == null) {
            return NO_BINDINGS;
        }
        List<BindingTrace> traces = new ArrayList<>(2);
        synchronized (this) {
            BindingNode[] nodes = findNodes(objects);
            addMatches(selectIndex(nodes, parameters), nodes, parameters, traces);
        }
        List<Object[]> bindings = new ArrayList<>(2);
        for (BindingTrace trace : traces) {
            Object[] binding = trace.getCompleteBinding();
            if (binding != null) {
                bindings.add(binding);
            }
        }
        return bindings.toArray(NO_BINDINGS);
    }

    @Override
    EventTrace findVariables(Object owner, boolean creates) {
        Object[] objects = (Object[]) owner;
        if (!creates && tables[tables.length - 1].findEntry(objects[tables.length - 1]) == null) {
            return null;
        }
        synchronized (this) {
            BindingNode[] nodes = findNodes(objects);
            int top = levels.length - 1;
            BindingTrace trace = findTrace(nodes, top);
            if (creates) {
                trace = trace != null && trace.level == top ? trace : createTrace(trace, objects, nodes, top);
                trace.isPinned = true;
            }
            return trace;
        }
    }

    @Override
    synchronized void recordObjectEscape(Object object, Object wrapper) {
        for (TraceTable table : tables) {
            BindingNode node = (BindingNode) table.findEntry(object);
            for (int i = 0; node != null && i < node.size; i++) {
                node.traces[i].markEscaped();
            }
        }
    }

    @Override
    TraceTable.Entry createEntry(Object key, int parameter) {
        return new BindingNode(this, key, parameter);
    }

    @Override
    synchronized List<EventTrace> listTraces() {
        Set<EventTrace> traces = Collections.newSetFromMap(new IdentityHashMap<EventTrace, Boolean>());
        for (TraceTable table : tables) {
            for (TraceTable.Entry node : table.listEntries()) {
                traces.addAll(((BindingNode) node).listTraces());
            }
        }
        return new ArrayList<>(traces);
    }

    @Override
    synchronized void sweepAfterCollection() {
        for (TraceTable table : tables) {
            table.sweepAfterCollection();
        }
    }
}
