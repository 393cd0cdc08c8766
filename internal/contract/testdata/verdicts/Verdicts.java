import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

/** Each line with a "violates" comment is blamed for that violation, and no other line is. */
public class Verdicts {
    interface Reader {
        void read(int count);
    }

    static class Bounded implements Reader {
        public void read(int count) {}
    }

    static class Lenient extends Bounded {
        @Override
        public void read(int count) {}
    }

    static void testPreconditions() {
        new Bounded().read(1);
        new Bounded().read(-1); // violates count >= 0
        new Bounded().read(10); // violates count < 10
        new Lenient().read(-1);
        new Lenient().read(1);
        new Lenient().read(-2); // violates count >= 0
    }

    static class Cursor implements Iterator<Integer> {
        boolean isClosed;

        public boolean hasNext() {
            return true;
        }

        public Integer next() {
            return hasNext() ? 1 : 0;
        }

        boolean isEmpty() {
            Cursor alias = this;
            return !alias.hasNext();
        }

        void advanceOther(Cursor other) {
            other.hasNext();
        }

        void open() {}

        void close() {}

        void shutDown() {
            close();
        }

        void seek() {}
    }

    static void testSelfCalls() {
        Cursor cursor = new Cursor();
        cursor.hasNext();
        cursor.next();
        cursor.next(); // violates Y more
        cursor.isEmpty();
        cursor.next(); // violates Y more
        new Cursor().advanceOther(cursor);
        cursor.next();
        cursor.open();
        cursor.shutDown();
        cursor.seek(); // violates !O closed
    }

    static class Account {
        long balance;
        int[] limits = {0};

        void transferTo(Account target, long amount) {
            target.balance += amount;
        } // violates balance >= 0

        void borrowFrom(Account lender) {
            addTo(lender, -1);
            addTo(lender, 1);
        }

        private void addTo(Account target, long amount) {
            target.balance += amount;
        }

        static void resetLimit(Account account) {
            account.limits[0] = -1;
        } // violates limits[0] >= 0
    }

    static void testPeerWrites() {
        new Account().transferTo(new Account(), 5);
        new Account().transferTo(new Account(), -5);
        new Account().borrowFrom(new Account());
        Account.resetLimit(new Account());
    }

    abstract static class Pair {
        int left;
        int right;

        /** Keeps the invariant false until the main thread waits for the lock. */
        final void moveUnit(Thread observer, CountDownLatch isBroken) {
            left--;
            isBroken.countDown();
            while (observer.getState() != Thread.State.BLOCKED && observer.getState() != Thread.State.TIMED_WAITING) {
                Thread.yield();
            }
            right++;
        }

        abstract void update(Runnable action);

        int getZero() {
            return 0;
        }
    }

    static class MonitorPair extends Pair {
        private final Object mutex = new Object();

        void update(Runnable action) {
            synchronized (mutex) {
                action.run();
            }
        }

        void breakInvariant() {
            synchronized (mutex) {
                left++;
            }
        } // violates left + right == 0
    }

    static class ReadWritePair extends Pair {
        private final ReadWriteLock lock = new ReentrantReadWriteLock();

        void update(Runnable action) {
            lock.writeLock().lock();
            action.run();
            lock.writeLock().unlock();
        }
    }

    static class NamedLockPair extends Pair {
        static final Object MUTEX = new Object();

        void update(Runnable action) {
            runLocked(action);
        }

        static void runLocked(Runnable action) {
            synchronized (MUTEX) {
                action.run();
            }
        }
    }

    static void testLocks() throws Exception {
        Thread main = Thread.currentThread();
        for (Pair pair : new Pair[] {new MonitorPair(), new ReadWritePair(), new NamedLockPair()}) {
            CountDownLatch isBroken = new CountDownLatch(1);
            Thread writer = new Thread(() -> pair.update(() -> pair.moveUnit(main, isBroken)));
            writer.start();
            isBroken.await();
            pair.getZero();
            writer.join();
        }
        new MonitorPair().breakInvariant();
    }

    static class Transaction {
        void begin() {}

        void commit() {}
    }

    static void testObligations() throws Exception {
        new Transaction().begin(); // violates F committed
        new Transaction().begin(); // violates F committed
        Transaction.class.getDeclaredMethod("begin").invoke(new Transaction()); // violates F committed
        Transaction reused = new Transaction();
        reused.begin();
        reused.commit();
        reused.begin(); // violates F committed

        new BufferedReader(new InputStreamReader(new FileInputStream("contracts.toml"))).close();
        Objects.requireNonNull(new FileInputStream("contracts.toml")); // violates F closed
    }

    public static void main(String[] args) throws Exception {
        testPreconditions();
        testSelfCalls();
        testPeerWrites();
        testLocks();
        testObligations();
    }
}
