import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Phaser;

/** Runs the workload that its argument names, and prints one number or two. */
public class Steps {
    static class Channel {
        int uses;

        void open() {}

        void close() {}

        void read() {
            uses++;
        }

        void acquire() {
            uses++;
        }

        void release() {
            uses++;
        }

        void tick() {}

        void audit() {}
    }

    static final int STEPS = 20000;
    static final List<String> WORDS = Arrays.asList(new String[STEPS / 2]);
    static final List<Integer> NUMBERS = new java.util.ArrayList<>(Arrays.asList(1, 2, 3, 4));
    // Each step reads its receiver from a volatile field. Otherwise the JIT compiler replaces
    // an uninstrumented loop by one addition.
    static volatile Channel sharedChannel = new Channel();
    static volatile Iterator<String> sharedIterator;

    /** Prints the nanoseconds per step in the best of many rounds. */
    static void measureSteps(Runnable round) {
        long best = Long.MAX_VALUE;
        for (long end = System.nanoTime() + 700000000L; System.nanoTime() < end; ) {
            long start = System.nanoTime();
            round.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(best / (double) STEPS);
    }

    /** Returns the live heap in bytes after allocating short-lived objects. */
    static long measureLiveHeap(int objects) throws InterruptedException {
        for (int i = 0; i < objects; i++) {
            Channel channel = new Channel();
            channel.acquire();
            channel.release();
        }
        return collectGarbage();
    }

    /** Like measureLiveHeap, for iterators of one list that are abandoned before their end. */
    static long measureIteratorHeap(int iterators) throws InterruptedException {
        for (int i = 0; i < iterators; i++) {
            NUMBERS.iterator().hasNext();
        }
        return collectGarbage();
    }

    /** Returns the live heap in bytes. */
    static long collectGarbage() throws InterruptedException {
        for (int i = 0; i < 3; i++) {
            System.gc();
            Thread.sleep(200);
        }
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** Calls tick() on each channel from eight threads, and counts the channels that recorded fewer calls. */
    static int countLostEvents() throws InterruptedException {
        Channel[] channels = new Channel[100000];
        Arrays.setAll(channels, i -> new Channel());
        Phaser barrier = new Phaser(8);
        Thread[] threads = new Thread[8];
        Arrays.setAll(threads, t -> new Thread(() -> {
            for (int i = 0; i < channels.length; i++) {
                if (i % 100 == 0) {
                    barrier.arriveAndAwaitAdvance();
                }
                channels[i].tick();
            }
        }));
        Arrays.stream(threads).forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        int lost = 0;
        for (Channel channel : channels) {
            try {
                channel.audit();
            } catch (AssertionError e) {
                lost++;
            }
        }
        return lost;
    }

    public static void main(String[] args) throws InterruptedException {
        sharedChannel.open();
        switch (args[0]) {
            case "past":
                measureSteps(() -> {
                    for (int i = 0; i < STEPS; i++) {
                        sharedChannel.read();
                    }
                });
                break;
            case "future":
                measureSteps(() -> {
                    for (int i = 0; i < STEPS; i += 2) {
                        sharedChannel.acquire();
                        sharedChannel.release();
                    }
                });
                break;
            case "iterator":
                measureSteps(() -> {
                    sharedIterator = WORDS.iterator();
                    while (sharedIterator.hasNext()) {
                        sharedIterator.next();
                    }
                });
                break;
            case "loops":
                measureSteps(() -> {
                    for (int i = 0; i < STEPS; i++) {
                        for (int value : NUMBERS) {
                            sharedChannel.uses += value;
                        }
                    }
                });
                break;
            case "iterators":
                System.out.println(measureIteratorHeap(1000000) + " " + measureIteratorHeap(9000000));
                break;
            case "memory":
                System.out.println(measureLiveHeap(1000000) + " " + measureLiveHeap(9000000));
                break;
            default:
                System.out.println(countLostEvents());
        }
    }
}
