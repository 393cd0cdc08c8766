package tass.runtime;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * A concurrent weak identity map with lock striping. It calls no method of a key.
 *
 * <p>Lookups take no lock: a stripe uses open addressing, and removes entries only by copying the others to a new
 * array. That sweep also removes the entries of live keys that carry no information, so most entries of short-lived
 * objects are unreachable before the garbage collector would have to process them.
 */
final class TraceTable {
    private static final int STRIPE_BITS = 3;
    private static final int MIN_SLOTS = 32;

    /** An entry, which references its key weakly. */
    abstract static class Entry extends WeakReference<Object> {
        final int hash;

        /** If isQueued is true, TraceCleaner calls endTraces after key is collected. */
        Entry(Object key, boolean isQueued) {
            super(key, isQueued ? TraceCleaner.COLLECTED : null);
            hash = System.identityHashCode(key);
        }

        /** Makes the entry unusable and returns true, if the table may remove it. */
        abstract boolean tryRetire();

        /** Ends the traces that cannot continue without the key. */
        abstract void endTraces();
    }

    private final ProtocolMonitor protocol;
    /** The index of the contract's parameter whose objects are the keys. */
    private final int parameter;
    /** Spares an unused table the identity hash code, which is slow the first time for each object. */
    private volatile boolean isUsed;
    private final Stripe[] stripes = new Stripe[1 << STRIPE_BITS];

    TraceTable(ProtocolMonitor protocol, int parameter) {
        this.parameter = parameter;
        this.protocol = protocol;
        for (int i = 0; i < stripes.length; i++) {
            stripes[i] = new Stripe();
        }
    }

    /** Returns the entry of key, or null. A concurrent sweep may have retired it. */
    Entry findEntry(Object key) {
        if (!isUsed) {
            return null;
        }
        int hash = System.identityHashCode(key);
        return getStripe(hash).findEntry(key, hash);
    }

    /** Returns the entry of key, and creates it if it is absent. It is not retired while getLock(key) is held. */
    Entry getOrCreateEntry(Object key) {
        if (!isUsed) {
            isUsed = true;
        }
        int hash = System.identityHashCode(key);
        return getStripe(hash).getOrCreateEntry(key, hash);
    }

    Object getLock(Object key) {
        return getStripe(System.identityHashCode(key));
    }

    /** Sweeps the small stripes, and those in which a sample shows enough collected keys to pay for it. */
    void sweepAfterCollection() {
        for (Stripe stripe : stripes) {
            stripe.sweepAfterCollection();
        }
    }

    List<Entry> listEntries() {
        List<Entry> entries = new ArrayList<>();
        for (Stripe stripe : stripes) {
            for (Entry entry : stripe.slots) {
                if (entry != null) {
                    entries.add(entry);
                }
            }
        }
        return entries;
    }

    private Stripe getStripe(int hash) {
        return stripes[hash & (1 << STRIPE_BITS) - 1];
    }

    private final class Stripe {
        /** At most half of the slots are in use. */
        private volatile Entry[] slots = new Entry[MIN_SLOTS];
        private int size;

        Entry findEntry(Object key, int hash) {
            Entry[] table = slots;
            for (int index = hash >>> STRIPE_BITS; ; index++) {
                Entry entry = table[index & table.length - 1];
                // Compare hashes first: get keeps its referent alive through a concurrent collection.
                if (entry == null || entry.hash == hash && entry.get() == key) {
                    return entry;
                }
            }
        }

        synchronized Entry getOrCreateEntry(Object key, int hash) {
            Entry entry = findEntry(key, hash);
            if (entry == null) {
                if (2 * size >= slots.length) {
                    sweepEntries();
                }
                entry = protocol.createEntry(key, parameter);
                insertEntry(entry, slots);
                size++;
            }
            return entry;
        }

        synchronized void sweepAfterCollection() {
            int sampledCount = 0;
            int collectedCount = 0;
            for (int i = 0; i < MIN_SLOTS; i++) {
                sampledCount += slots[i] != null ? 1 : 0;
                collectedCount += slots[i] != null && slots[i].get() == null ? 1 : 0;
            }
            if (size > 0 && (slots.length == MIN_SLOTS || 4 * collectedCount >= sampledCount)) {
                sweepEntries();
            }
        }

        /** Leaves at most a third of the slots in use, so that its cost is constant for each insertion. */
        private void sweepEntries() {
            Entry[] kept = new Entry[size];
            int keptCount = 0;
            for (Entry entry : slots) {
                if (entry != null && !entry.tryRetire()) {
                    kept[keptCount++] = entry;
                }
            }
            Entry[] table = new Entry[Math.max(MIN_SLOTS, 2 * Integer.highestOneBit(3 * keptCount))];
            for (int i = 0; i < keptCount; i++) {
                insertEntry(kept[i], table);
            }
            size = keptCount;
            slots = table;
        }

        private void insertEntry(Entry entry, Entry[] table) {
            int index = entry.hash >>> STRIPE_BITS;
            while (table[index & table.length - 1] != null) {
                index++;
            }
            table[index & table.length - 1] = entry;
        }
    }
}
