package tass.runtime;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.LongAdder;

/**
 * A thread-safe striped counter whose increment takes about a nanosecond.
 *
 * <p>An atomic instruction would take several times as long. Instead, a thread claims the cell that its id selects and
 * is that cell's only writer. Threads whose cell has another owner share a LongAdder.
 */
final class VerifyCounter {
    private static final int CELL_COUNT = 64;

    private final Cell[] cells = new Cell[CELL_COUNT];
    private final LongAdder shared = new LongAdder();

    @SuppressWarnings("deprecation") // Java 8 has no threadId()
    void increment() {
        long id = Thread.currentThread().getId();
        Cell cell = cells[(int) id & (CELL_COUNT - 1)];
        if (cell != null && cell.ownerId == id) {
            cell.count++;
        } else if (cell != null && cell.hasLiveOwner()) {
            shared.increment();
        } else {
            claimCell(id);
        }
    }

    private synchronized void claimCell(long id) {
        int index = (int) id & (CELL_COUNT - 1);
        Cell old = cells[index];
        if (old == null || !old.hasLiveOwner()) {
            shared.add(old == null ? 0 : old.count);
            cells[index] = new Cell(id);
        }
        shared.increment();
    }

    /** Returns the count, which may omit concurrent increments. */
    synchronized long get() {
        long sum = shared.sum();
        for (Cell cell : cells) {
            sum += cell == null ? 0 : cell.count;
        }
        return sum;
    }

    synchronized void reset() {
        shared.add(-get());
    }

    private static final class Cell {
        final long ownerId;
        final WeakReference<Thread> owner = new WeakReference<>(Thread.currentThread());
        long count;
        /** Padding against false sharing. */
        long pad1, pad2, pad3, pad4, pad5, pad6;

        Cell(long ownerId) {
            this.ownerId = ownerId;
        }

        boolean hasLiveOwner() {
            Thread thread = owner.get();
            return thread != null && thread.getState() != Thread.State.TERMINATED;
        }
    }
}
