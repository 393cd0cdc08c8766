package tass.runtime;

import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tass.runtime.MonitorState.Transition;

/** The product of the monitors of a contract's formulas, whose states are built on first use. */
final class ProductAutomaton {
    /** Bounds the memory of interned states. Beyond it, each step recomputes its transition. */
    private static final int MAX_CACHED_TRANSITIONS = 1 << 18;

    /** The display name of each letter: a call, return or throw with the predicates sampled there. */
    final String[] letters;
    final FormulaMonitor[] formulas;
    final MonitorState start;
    final boolean hasFutureFormula;
    final boolean hasPastFormula;

    private final Map<MonitorState, MonitorState> internedStates = new ConcurrentHashMap<>();

    ProductAutomaton(DataDecoder in) {
        letters = in.readStrings();
        formulas = new FormulaMonitor[in.readNumber()];
        int futureCount = 0;
        for (int i = 0; i < formulas.length; i++) {
            formulas[i] = FormulaMonitor.readMonitor(in, letters.length);
            futureCount += formulas[i].isFuture() ? 1 : 0;
        }
        hasFutureFormula = futureCount > 0;
        hasPastFormula = futureCount < formulas.length;
        start = internState(new long[formulas.length]);
    }

    /** Returns the transition for a letter, in a call with the given CallFlags. */
    Transition getTransition(MonitorState from, int letter, int flags) {
        int index = 2 * letter + (flags & CallFlags.SELF_CALL);
        Transition transition = from.transitions == null ? null : from.transitions[index];
        return transition != null ? transition : computeTransition(from, index);
    }

    private Transition computeTransition(MonitorState from, int index) {
        long[] states = from.states.clone();
        BitSet violated = new BitSet();
        BitSet arising = new BitSet();
        for (int i = 0; i < formulas.length; i++) {
            FormulaMonitor formula = formulas[i];
            if (index % 2 == 0 || !formula.ignoresSelfCalls) {
                violated.set(i, !formula.advanceState(states, i, index / 2));
                arising.set(i, formula.isOrigin(from.states[i], index / 2, states[i]));
            }
        }
        Transition transition = new Transition(internState(states), listIndexes(violated), listIndexes(arising));
        if (from.transitions != null && transition.target.transitions != null) {
            from.transitions[index] = transition;
        }
        return transition;
    }

    /** Reports whether a future formula has been triggered, and is not yet decided. */
    boolean hasObligation(MonitorState state) {
        for (int i = 0; i < formulas.length; i++) {
            if (formulas[i].isFuture() && state.states[i] != 0) {
                return true;
            }
        }
        return false;
    }

    private MonitorState internState(long[] states) {
        BitSet pending = new BitSet();
        for (int i = 0; i < formulas.length; i++) {
            pending.set(i, formulas[i].hasPendingObligation(states[i]));
        }
        MonitorState state = new MonitorState(states, listIndexes(pending), null);
        int transitionCount = 2 * letters.length;
        if (!internedStates.containsKey(state) && internedStates.size() * transitionCount < MAX_CACHED_TRANSITIONS) {
            state = new MonitorState(states, state.pendingFormulas, new Transition[transitionCount]);
            internedStates.putIfAbsent(state, state);
        }
        return internedStates.getOrDefault(state, state);
    }

    private static int[] listIndexes(BitSet set) {
        int[] indexes = new int[set.cardinality()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = set.nextSetBit(i == 0 ? 0 : indexes[i - 1] + 1);
        }
        return indexes;
    }
}
