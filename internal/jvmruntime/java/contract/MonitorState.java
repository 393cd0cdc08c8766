package tass.runtime;

import java.util.Arrays;

/** The product state of a protocol's formulas. States are interned, so that a step is one array lookup. */
final class MonitorState {
    final long[] states;
    /** The indexes of the formulas that fail if the trace ends here. */
    final int[] pendingFormulas;
    /** The cached transitions, or null if the state is not interned. Data races are benign: all fields are final. */
    final Transition[] transitions;
    /** A cache for ParametricMonitor.isListedUnder, or zero. */
    int activeParameters;

    MonitorState(long[] states, int[] pendingFormulas, Transition[] transitions) {
        this.states = states;
        this.pendingFormulas = pendingFormulas;
        this.transitions = transitions;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof MonitorState && Arrays.equals(states, ((MonitorState) other).states);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(states);
    }

    /** The effect of a letter on a state. */
    static final class Transition {
        final MonitorState target;
        /** The indexes of the formulas that the letter violates. */
        final int[] violatedFormulas;
        /** The indexes of the future formulas whose obligation arises at the letter. */
        final int[] arisingFormulas;
        final boolean isViolation;
        final boolean hasArisingFormula;

        Transition(MonitorState target, int[] violatedFormulas, int[] arisingFormulas) {
            this.target = target;
            this.violatedFormulas = violatedFormulas;
            this.arisingFormulas = arisingFormulas;
            isViolation = violatedFormulas.length > 0;
            hasArisingFormula = arisingFormulas.length > 0;
        }
    }
}
