package tass.runtime;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Set;

/** The other instances of its class that a call has written to. Their invariants are checked when it exits. */
public final class PeerWrites {
    /** Bounds what a call that never exits keeps alive. */
    private static final int MAX_PEERS = 1 << 16;

    private final ThreadContext context;
    private final PeerWrites outer;
    private final String className;
    private Set<Object> peers;
    private Iterator<Object> uncheckedPeers;

    private PeerWrites(ThreadContext context, String className) {
        this.context = context;
        this.className = className;
        outer = context.peerWrites;
    }

    /**
     * Starts recording for a method of className, which must be interned. Returns null if the call is a step of an
     * enclosing one, which may still restore the invariants: isPrivate is true, or outermostContext is null.
     */
    public static PeerWrites beginCall(String className, boolean isPrivate, Object outermostContext) {
        ThreadContext context = ThreadContext.getCurrent();
        boolean isEnclosed = context.peerWrites != null && context.peerWrites.className == className;
        if (isEnclosed && (isPrivate || outermostContext == null)) {
            return null;
        }
        context.peerWrites = new PeerWrites(context, className);
        return context.peerWrites;
    }

    /** Records a write to a field of peer, which may be null. */
    public static void recordWrite(Object peer) {
        PeerWrites writes = ThreadContext.getCurrent().peerWrites;
        if (writes == null || peer == null) {
            return;
        }
        if (writes.peers == null) {
            writes.peers = Collections.newSetFromMap(new IdentityHashMap<Object, Boolean>(2));
        }
        if (writes.peers.size() < MAX_PEERS) {
            writes.peers.add(peer);
        }
    }

    /** Stops recording, unless writes is null. */
    public static void endCall(PeerWrites writes) {
        if (writes != null) {
            writes.context.peerWrites = writes.outer;
            writes.uncheckedPeers = writes.peers == null ? null : writes.peers.iterator();
        }
    }

    /** Returns the next peer to check after endCall, or null. */
    public static Object pollPeer(PeerWrites writes) {
        Iterator<Object> peers = writes == null ? null : writes.uncheckedPeers;
        return peers != null && peers.hasNext() ? peers.next() : null;
    }
}
