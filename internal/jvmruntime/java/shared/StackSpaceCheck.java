package tass.runtime;

/**
 * Prevents reporting on a nearly full stack. A class whose initializer overflows is permanently unusable,
 * and a report is often the first use of some JDK classes.
 */
final class StackSpaceCheck {
    /** These frames take at least 40 KB, several times what the first report needs. */
    private static final int PROBE_FRAME_COUNT = 500;

    /** The check runs only after an overflow, since it would fail needlessly on a thread with a small stack. */
    private static boolean overflowObserved;

    private StackSpaceCheck() {}

    /** Enables the check if thrown is a StackOverflowError. */
    static void recordThrowable(Object thrown) {
        if (thrown instanceof StackOverflowError) {
            overflowObserved = true;
        }
    }

    /** Throws StackOverflowError if there is too little stack to report, which defers to an outer check. */
    static void requireFreeStack() {
        if (overflowObserved) {
            probeStack(PROBE_FRAME_COUNT, 1, 2, 3, 4, 5, 6, 7, 8);
            overflowObserved = false;
        }
    }

    /** All parameters are live across the call, so that the JIT compiler cannot shrink the frames. */
    private static long probeStack(int frames, long a, long b, long c, long d, long e, long f, long g, long h) {
        if (frames == 0) {
            return 0;
        }
        long below = probeStack(frames - 1, a + b, b + c, c + d, d + e, e + f, f + g, g + h, h + a);
        return (((below * a + b) * c + d) * e + f) * g + h;
    }
}
