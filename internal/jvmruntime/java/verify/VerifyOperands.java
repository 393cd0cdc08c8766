package tass.runtime;

/**
 * The operand values of one execution of a VERIFY statement. Only generated code uses this class. Each capture method
 * stores its value in two arrays, and returns it. Those are local variables of the check, which copies them for a
 * report, so that the JIT compiler need not allocate them.
 */
public class VerifyOperands {
    /** The operands of the statement that is being reported. Verify may be that of an earlier release, without them. */
    private static final ThreadLocal<VerifyOperands> REPORTED = new ThreadLocal<>();

    /** Stands in objects for a null, or for a primitive value in bits. */
    private enum Kind { NULL, BOOLEAN, CHAR, INTEGRAL, FLOAT, DOUBLE }

    /** The source text of each operand, followed by a line feed. */
    private final String names;
    /** An element is null if its operand has not been evaluated. */
    private final Object[] objects;
    private final long[] bits;

    /**
     * Creates the operands for a report.
     *
     * @param names the source text of each, followed by a line feed
     * @param objects a copy of what the capture methods have stored
     * @param bits likewise
     */
    protected VerifyOperands(String names, Object[] objects, long[] bits) {
        this.names = names;
        this.objects = objects;
        this.bits = bits;
    }

    /** Reports that statement has thrown an exception or, if thrown is null, that it is false. */
    public final void report(Verify statement, Throwable thrown) {
        REPORTED.set(this);
        try {
            if (thrown == null) {
                statement.check(false);
            } else {
                statement.threw(thrown);
            }
        } finally {
            REPORTED.remove();
        }
    }

    /** Returns the evaluated operands of the statement that the thread is reporting. */
    static Operands getReportedOperands() {
        Operands operands = new Operands();
        VerifyOperands reported = REPORTED.get();
        String[] texts = reported == null ? new String[0] : reported.names.split("\n");
        for (int i = 0; i < texts.length; i++) {
            if (reported.objects[i] != null) {
                operands.addValue(texts[i], reported.getValue(i), false);
            }
        }
        return operands;
    }

    private Object getValue(int index) {
        Object kind = objects[index];
        return kind == Kind.NULL ? null
                : kind == Kind.BOOLEAN ? (Object) (bits[index] != 0)
                : kind == Kind.CHAR ? (Object) (char) bits[index]
                : kind == Kind.INTEGRAL ? (Object) bits[index]
                : kind == Kind.FLOAT ? (Object) (float) Double.longBitsToDouble(bits[index])
                : kind == Kind.DOUBLE ? (Object) Double.longBitsToDouble(bits[index]) : kind;
    }

    private static long storeBits(Object[] objects, long[] bits, int index, Kind kind, long value) {
        objects[index] = kind;
        bits[index] = value;
        return value;
    }

    public static <T> T capture(Object[] objects, long[] bits, int index, T value) {
        objects[index] = value == null ? Kind.NULL : value;
        return value;
    }

    public static boolean capture(Object[] objects, long[] bits, int index, boolean value) {
        return storeBits(objects, bits, index, Kind.BOOLEAN, value ? 1 : 0) != 0;
    }

    public static char capture(Object[] objects, long[] bits, int index, char value) {
        return (char) storeBits(objects, bits, index, Kind.CHAR, value);
    }

    public static byte capture(Object[] objects, long[] bits, int index, byte value) {
        return (byte) storeBits(objects, bits, index, Kind.INTEGRAL, value);
    }

    public static short capture(Object[] objects, long[] bits, int index, short value) {
        return (short) storeBits(objects, bits, index, Kind.INTEGRAL, value);
    }

    public static int capture(Object[] objects, long[] bits, int index, int value) {
        return (int) storeBits(objects, bits, index, Kind.INTEGRAL, value);
    }

    public static long capture(Object[] objects, long[] bits, int index, long value) {
        return storeBits(objects, bits, index, Kind.INTEGRAL, value);
    }

    public static float capture(Object[] objects, long[] bits, int index, float value) {
        storeBits(objects, bits, index, Kind.FLOAT, Double.doubleToRawLongBits(value));
        return value;
    }

    public static double capture(Object[] objects, long[] bits, int index, double value) {
        storeBits(objects, bits, index, Kind.DOUBLE, Double.doubleToRawLongBits(value));
        return value;
    }
}
