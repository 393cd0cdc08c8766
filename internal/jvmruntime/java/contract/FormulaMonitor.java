package tass.runtime;

/** The monitor of one temporal formula. Its state is a long, which is initially zero. */
abstract class FormulaMonitor {
    final ClauseInfo clause;
    final String subject;
    /** Whether the formula sees only the calls of an object's clients. */
    final boolean ignoresSelfCalls;

    private FormulaMonitor(DataDecoder in) {
        clause = new ClauseInfo(in);
        subject = in.readString();
        ignoresSelfCalls = in.readNumber() != 0;
    }

    final boolean isFuture() {
        return this instanceof Future;
    }

    static FormulaMonitor readMonitor(DataDecoder in, int letterCount) {
        return in.readString().equals("past") ? new Past(in, letterCount) : new Future(in, letterCount);
    }

    /** Advances states[index] by letter. Returns false if the formula is violated. */
    abstract boolean advanceState(long[] states, int index, int letter);

    /** Reports whether the formula fails if the trace ends now. */
    abstract boolean hasPendingObligation(long state);

    /** Reports whether some state has a pending obligation. */
    boolean canBePending() {
        return false;
    }

    /** Reports whether an obligation arises at letter, which leads from one state to another. */
    boolean isOrigin(long from, int letter, long to) {
        return false;
    }

    /** A deterministic automaton, as a transition table. */
    static final class Future extends FormulaMonitor {
        private static final char PENDING = 1;
        private static final char FAILED = 2;

        private final char[] columnByLetter;
        /** For each letter, 1 if it is a return of the method that has the formula. */
        private final char[] triggers;
        private final int columnCount;
        private final char[] verdicts;
        private final char[] table;

        Future(DataDecoder in, int letterCount) {
            super(in);
            columnByLetter = in.readNumbers(letterCount);
            triggers = in.readNumbers(letterCount);
            columnCount = in.readNumber();
            verdicts = in.readNumbers(in.readNumber());
            table = in.readNumbers(verdicts.length * columnCount);
        }

        @Override
        boolean advanceState(long[] states, int index, int letter) {
            int state = table[(int) states[index] * columnCount + columnByLetter[letter]];
            // Reset after a failure, so that later failures are reported too.
            states[index] = verdicts[state] == FAILED ? 0 : state;
            return verdicts[state] != FAILED;
        }

        @Override
        boolean hasPendingObligation(long state) {
            return verdicts[(int) state] == PENDING;
        }

        @Override
        boolean isOrigin(long from, int letter, long to) {
            return triggers[letter] != 0 && (from == 0 || hasPendingObligation(to) && !hasPendingObligation(from));
        }

        @Override
        boolean canBePending() {
            return new String(verdicts).indexOf(PENDING) >= 0;
        }
    }

    /** A sequential circuit, whose state has one bit for each temporal gate. */
    static final class Past extends FormulaMonitor {
        /** For each letter and atom, 1 if the atom is true in the letter. */
        private final char[] atoms;
        private final int atomCount;
        /** Four entries for each gate: its operands, and the truth tables of its value and of its next state. */
        private final char[] gates;

        Past(DataDecoder in, int letterCount) {
            super(in);
            atomCount = in.readNumber();
            atoms = in.readNumbers(letterCount * atomCount);
            gates = in.readNumbers(4 * in.readNumber());
        }

        @Override
        boolean advanceState(long[] states, int index, int letter) {
            int[] values = new int[gates.length / 4];
            long previousState = states[index];
            states[index] = 0;
            for (int i = 0, bit = 0; i < values.length; i++) {
                int left = gates[4 * i];
                int value = gates[4 * i + 2];
                int nextStateTable = gates[4 * i + 3];
                if (value > 0xFF) {
                    values[i] = atoms[letter * atomCount + left];
                    continue;
                }
                int row = values[left] | values[gates[4 * i + 1]] << 1 | (int) (previousState >>> bit & 1) << 2;
                values[i] = value >> row & 1;
                if (nextStateTable != 0) {
                    states[index] |= (long) (nextStateTable >> row & 1) << bit++;
                }
            }
            return values[values.length - 1] != 0;
        }

        @Override
        boolean hasPendingObligation(long state) {
            return false;
        }
    }
}
