package positions;

import java.util.function.IntSupplier;

/**
 * Each marker here is reached, and true. This is not one: //VERIFY false
 */
public class Accepted {
    static final int[] SEEN = new int[1];

    static { /*VERIFY SEEN.length == 1 */ }

    { //VERIFY this != null
    }

    final IntSupplier field = () -> {
        //VERIFY SEEN[0] >= 0
        return 1;
    };

    enum Op {
        PLUS(() -> { /*VERIFY true*/ return 0; }) {
            @Override int apply() { /*VERIFY this == PLUS*/ return 2; }
        };

        Op(IntSupplier s) { /*VERIFY s.getAsInt() == 0*/ }

        int apply() { return 0; }
    }

    @interface Tags { int[] value() default {1, 2}; }

    interface Greeter {
        @SuppressWarnings("all") default int greet() { /*VERIFY this instanceof Greeter*/ return 3; }
    }

    Accepted() {
        this(1);
        //VERIFY field.getAsInt() == 1
    }

    Accepted(int n) {
        super(); //VERIFY n == 1
    }

    @Tags({1, 2})
    static int statements(int n) throws Exception {
        //VERIFY n == 3
        int sum = 0; /*VERIFY sum == 0*/ sum++; //VERIFY sum == 1
        if (n > 0) { /*VERIFY n > 0*/ } else { sum--; }
        if (n < 0) sum = -1; else { /*VERIFY n >= 0*/ }
        if (n < 0) return -1;
        //VERIFY n >= 0
        for (int i = 0; i < n; i++) {
            //VERIFY i < n
            if (i == 1) continue;
            sum += i;
            //VERIFY i != 1
        }
        outer:
        while (true) {
            do {
                //VERIFY sum > 0
                if (sum++ > 4) break outer;
            } while (true);
        }
        //VERIFY sum == 6
        again: do { if (sum > 0) continue again; return 0; } while (false);
        //VERIFY sum == 6
        done: { if (sum > 0) break done; return 0; }
        //VERIFY sum == 6
        switch (n) {
            case 3: //VERIFY n == 3
            case 4:
                //VERIFY n <= 4
                break;
            default:
                return 0;
        }
        //VERIFY n == 3
        switch (n > 0 ? 'a' : 'b') { case true ? 'z' : 'y': return 0; case 1 << 2: return 1; }
        //VERIFY n == 3
        try (AutoCloseable c = () -> { /*VERIFY true*/ }) {
            //VERIFY c != null
            throw new IllegalStateException();
        } catch (IllegalStateException | ArithmeticException e) {
            //VERIFY e instanceof IllegalStateException
        } finally {
            //VERIFY sum == 6
        }
        synchronized (SEEN) { /*VERIFY Thread.holdsLock(SEEN)*/ }
        /*VERIFY sum == 6*/ { /*VERIFY sum == 6*/ }
        class Local { Local() { super(); } int get() { /*VERIFY n == 3*/ return n; } }
        //VERIFY new Local().get() == 3
        IntSupplier[] all = { () -> { /*VERIFY n == 3*/ return 1; } };
        Thread.yield();
        //VERIFY Accepted.class != null
        return sum + all[0].getAsInt() + new Object() { int get() { /*VERIFY true*/ return 1; } }.get();
    }

    static int shadowedNames() {
        // None of these names may shadow a name that a check uses.
        class Throwable {}
        class Verify {}
        int tass = 1, java = 2, record = 3, e = 4, runtime = 5;
        final int later;
        //VERIFY tass + java == record
        later = e + runtime;
        //VERIFY later == 9
        return later;
    }

    static String markerSyntaxVariants(int x) {
        //VERIFY(x > 0)
        //VERIFY	x > 0;
        //VERIFY x > 0 // with a comment
        //VERIFY x /* and another */ > 0
        //VERIFY "\"//\\".length() == 4 && '"' != '\''
        //VERIFY x > 0 ? Boolean.TRUE : null
        //VERIFY java.util.stream.IntStream.of(x).allMatch(v -> { int w = v; return w > 0; })
        /*VERIFY x > 0 // the first
              && x < 9 // the last */ x++;
        /*VERIFY x == 2
         *    && x
         *       * 2 == 4
         */
        /*VERIFY x
           * x == 4 */
        \u002f\u002fVERIFY x == 2
        //\u0056ERIFY \u0078 == 2
        //VERIFY x == 2\u000a x++;
        // An escaped backslash starts no escape: \\u000a //VERIFY false
        //VERIFYING false
        //VERIFY_ false
        ///VERIFY false
        /**VERIFY false */
        /* //VERIFY false */
        // /*VERIFY false */
        char quote = '"'; //VERIFY quote == 34
        return "//VERIFY false" + quote + "\" /*VERIFY false*/" + x + new Throwable().getStackTrace()[0];
    }

    public static void main(String[] args) throws Exception {
        new Accepted();
        System.out.println(statements(3) + " " + shadowedNames());
        System.out.println(Op.PLUS.apply() + " " + new Greeter() {}.greet());
        System.out.println(markerSyntaxVariants(1));
    }
}
