import java.util.ArrayList;
import java.util.List;

public class Threads {
    static class Counter {
        void tick() {}

        void audit() {}
    }

    static class Lease {
        void acquire() {}

        void release() {}
    }

    public static void main(String[] args) throws Exception {
        // Each audit requires exactly eight ticks, on a trace that the threads race to create.
        Counter[] counters = new Counter[20000];
        java.util.Arrays.setAll(counters, i -> new Counter());
        java.util.concurrent.Phaser barrier = new java.util.concurrent.Phaser(8);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            threads.add(new Thread(() -> {
                for (int n = 0; n < counters.length; n++) {
                    if (n % 100 == 0) {
                        barrier.arriveAndAwaitAdvance();
                    }
                    counters[n].tick();
                }
            }));
            threads.get(i).start();
        }
        for (Thread thread : threads) {
            thread.join();
        }
        for (Counter counter : counters) {
            counter.audit();
        }

        new Lease().acquire();
        System.gc();
        // These objects would exceed the heap if their traces were retained.
        for (int i = 0; i < 1000000; i++) {
            Lease lease = new Lease();
            lease.acquire();
            lease.release();
        }
    }
}
