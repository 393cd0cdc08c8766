package tass.runtime;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Acquires a lock of java.util.concurrent, to evaluate an invariant again that was false without it. */
public final class InvariantLock {
    /** The thread may hold a lock that is not reentrant, so it cannot wait indefinitely. */
    private static final long TIMEOUT_SECONDS = 2;

    private InvariantLock() {}

    /** Acquires a Lock, or the read lock of a ReadWriteLock or StampedLock. Returns it, or null on a timeout. */
    public static Lock acquireLock(Object source) {
        Lock lock = source instanceof Lock ? (Lock) source
                : source instanceof ReadWriteLock ? ((ReadWriteLock) source).readLock()
                : ((StampedLock) source).asReadLock();
        try {
            return lock.tryLock() || lock.tryLock(TIMEOUT_SECONDS, TimeUnit.SECONDS) ? lock : null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return null;
        }
    }
}
