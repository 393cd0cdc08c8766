import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Prints the CPU time in nanoseconds of one loop iteration: unchecked, with assert, and with VERIFY. */
public class Cost {
    static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
    static final int PASSES = 2000;
    static volatile long sink;

    static long sumUnchecked(int[] a) {
        long sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] ^ i;
        }
        return sum;
    }

    static long sumWithAssert(int[] a) {
        long sum = 0;
        for (int i = 0; i < a.length; i++) {
            assert a[i] >= 0;
            sum += a[i] ^ i;
        }
        return sum;
    }

    static long sumWithVerify(int[] a) {
        long sum = 0;
        for (int i = 0; i < a.length; i++) {
            //VERIFY a[i] >= 0
            sum += a[i] ^ i;
        }
        return sum;
    }

    /** The best of several rounds excludes JIT warm-up. */
    static double measureLoop(ToLongFunction<int[]> loop) {
        int[] a = IntStream.range(0, 4096).toArray();
        long best = Long.MAX_VALUE;
        for (int round = 0; round < 20; round++) {
            long start = CLOCK.getCurrentThreadCpuTime();
            for (int pass = 0; pass < PASSES; pass++) {
                sink = loop.applyAsLong(a);
            }
            best = Math.min(best, CLOCK.getCurrentThreadCpuTime() - start);
        }
        return (double) best / PASSES / a.length;
    }

    static double measureSlowestThread(int threads, ToLongFunction<int[]> loop) throws InterruptedException {
        double[] times = new double[threads];
        Thread[] workers = new Thread[threads];
        for (int i = 0; i < threads; i++) {
            int n = i;
            workers[i] = new Thread(() -> times[n] = measureLoop(loop));
            workers[i].start();
        }
        double slowest = 0;
        for (int i = 0; i < threads; i++) {
            workers[i].join();
            slowest = Math.max(slowest, times[i]);
        }
        return slowest;
    }

    public static void main(String[] args) throws InterruptedException {
        int threads = Integer.parseInt(args[0]);
        System.out.println(measureSlowestThread(threads, Cost::sumUnchecked)
                + " " + measureSlowestThread(threads, Cost::sumWithAssert)
                + " " + measureSlowestThread(threads, Cost::sumWithVerify));
    }
}
