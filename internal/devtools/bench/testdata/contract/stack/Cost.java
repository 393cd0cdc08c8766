package demo;

/** Prints the nanoseconds per call in the best of many rounds, and whether contracts are enforced. */
public class Cost {
    static final int DEPTH = 1000;
    static int sink;

    static void runRound(BoundedStack stack) {
        for (int i = 0; i < DEPTH; i++) {
            stack.push(i);
        }
        for (int i = 0; i < DEPTH; i++) {
            sink += stack.pop();
        }
    }

    public static void main(String[] args) {
        BoundedStack stack = args[0].equals("plain") ? new BoundedStack(DEPTH) : new Subclass(DEPTH);
        long best = Long.MAX_VALUE;
        for (long end = System.nanoTime() + 1000000000L; System.nanoTime() < end; ) {
            long start = System.nanoTime();
            for (int i = 0; i < 20; i++) {
                runRound(stack);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        boolean enforced = false;
        try {
            stack.pop();
        } catch (AssertionError | IndexOutOfBoundsException e) {
            enforced = e instanceof AssertionError;
        }
        System.out.println(best / (20 * 2.0 * DEPTH) + " " + enforced);
    }
}
