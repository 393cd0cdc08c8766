package tass.runtime;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Ends traces when their owner is garbage collected, and when the JVM shuts down. */
final class TraceCleaner extends Thread {
    static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();

    /** The timeout for other shutdown hooks, which may still fulfil an obligation, before a halt. */
    private static final long HOOK_TIMEOUT_MILLIS = 2000;
    private static final long POLL_MILLIS = 20;

    private static final List<ProtocolMonitor> PROTOCOLS = new CopyOnWriteArrayList<>();
    /** The strictest policy among the violations that could not be thrown. Guarded by the class lock. */
    private static Policy pendingPolicy = Policy.LOG;
    private static boolean hasHook;
    /** Is enqueued by the next garbage collection, after which the tables have entries to remove. */
    private static volatile Reference<Object> collectionSentinel;

    private final boolean isHook;

    private TraceCleaner(boolean isHook) {
        super(findRootGroup(), isHook ? "tass shutdown" : "tass trace cleaner");
        this.isHook = isHook;
        setDaemon(true);
        setContextClassLoader(null);
    }

    /** Launchers such as Maven's wait for the threads in the program's own group. */
    private static ThreadGroup findRootGroup() {
        ThreadGroup group = currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    static synchronized void registerProtocol(ProtocolMonitor protocol) {
        PROTOCOLS.add(protocol);
        if (PROTOCOLS.size() == 1) {
            Log.start();
            collectionSentinel = new WeakReference<>(new Object(), COLLECTED);
            new TraceCleaner(false).start();
        }
        if (protocol.automaton.hasFutureFormula && !hasHook) {
            hasHook = true;
            try {
                Runtime.getRuntime().addShutdownHook(new TraceCleaner(true));
            } catch (IllegalStateException e) {
                Log.warn("a trace began during shutdown, so its ensures-future clauses are not checked at its end");
            }
        }
    }

    /** Is called before an insertion for protocol. It ends up to two traces, so that the queue cannot grow. */
    static void endCollectedTraces(ProtocolMonitor protocol) {
        for (int i = 0; i < 2 && protocol.automaton.hasFutureFormula; i++) {
            processReference(COLLECTED.poll());
        }
    }

    private static void processReference(Reference<?> collected) {
        if (collected instanceof TraceTable.Entry) {
            ((TraceTable.Entry) collected).endTraces();
        } else if (collected != null && collected == collectionSentinel) {
            collectionSentinel = new WeakReference<>(new Object(), COLLECTED);
            for (ProtocolMonitor protocol : PROTOCOLS) {
                protocol.sweepAfterCollection();
            }
        }
    }

    static void endCollectedTrace(EventTrace trace) {
        if (trace.hasPendingObligation()
                && logPendingObligations(trace, "when the object is collected") == Policy.QUIT) {
            Policy.QUIT.enforce(null);
        }
    }

    /** Synchronized, so that the JVM cannot exit between detecting a violation and logging it. */
    private static synchronized Policy logPendingObligations(EventTrace trace, String phaseSuffix) {
        Policy policy = trace.logPendingObligations(phaseSuffix);
        pendingPolicy = getStricterPolicy(pendingPolicy, policy);
        return policy;
    }

    private static synchronized boolean hasPendingFailure() {
        return pendingPolicy != Policy.LOG;
    }

    static Policy getStricterPolicy(Policy a, Policy b) {
        return a.compareTo(b) > 0 ? a : b;
    }

    @Override
    public void run() {
        ThreadContext.suspendPlatformChecks();
        while (!isHook) {
            try {
                processReference(COLLECTED.remove());
            } catch (InterruptedException | OutOfMemoryError e) {
                continue; // these are directed at the application's threads
            }
        }
        if (!listPendingTraces().isEmpty() || hasPendingFailure()) {
            awaitOtherHooks();
        }
        for (EventTrace trace : listPendingTraces()) {
            logPendingObligations(trace, "when the program ends");
        }
        RateLimiter.flushAll();
        if (hasPendingFailure()) {
            Policy.QUIT.enforce(null);
        }
    }

    private static List<EventTrace> listPendingTraces() {
        List<EventTrace> pendingTraces = new ArrayList<>();
        for (ProtocolMonitor protocol : PROTOCOLS) {
            for (EventTrace trace : protocol.listTraces()) {
                if (trace.hasPendingObligation()) {
                    pendingTraces.add(trace);
                }
            }
        }
        return pendingTraces;
    }

    /** Shutdown hooks are indistinguishable from other threads, so this waits for all active ones. */
    private static void awaitOtherHooks() {
        try {
            long elapsedMillis = 0;
            do {
                sleep(POLL_MILLIS);
                elapsedMillis += POLL_MILLIS;
            } while (elapsedMillis < HOOK_TIMEOUT_MILLIS && hasActiveThreads());
        } catch (InterruptedException e) {
            currentThread().interrupt();
        }
    }

    private static boolean hasActiveThreads() {
        for (Map.Entry<Thread, StackTraceElement[]> entry : getAllStackTraces().entrySet()) {
            Thread thread = entry.getKey();
            if (!thread.isDaemon() && entry.getValue().length > 0 && thread.getState() != Thread.State.WAITING) {
                return true;
            }
        }
        return false;
    }
}
