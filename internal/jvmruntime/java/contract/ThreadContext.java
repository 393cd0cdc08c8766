package tass.runtime;

import java.util.Arrays;

/** The per-thread state of the checks. Only woven code calls the public methods of this package. */
public final class ThreadContext {
    private static final ThreadLocal<ThreadContext> CURRENT = new ThreadLocal<ThreadContext>() {
        @Override
        protected ThreadContext initialValue() {
            return new ThreadContext();
        }
    };

    // These let most programs skip the ThreadLocal lookup. They need not be volatile, since a thread depends
    // only on its own writes.
    private static boolean everSuspended;
    private static boolean everDelegated;
    private static boolean everAnnounced;

    /** Set while a predicate runs, which disables checks and events. */
    private boolean suspended;
    /** The method that an override is about to call with super, or a constructor with this. */
    private String delegationTarget;
    /** The objects that have a call in progress, outermost first. */
    private Object[] activeReceivers = new Object[16];
    private int depth;
    /** Set while a check in a method of the JDK runs, which disables the checks in other such methods. */
    private boolean isInPlatformCheck;
    /** The call that is about to start: see announceCall. */
    private String announcedMethod;
    private Object announcedReceiver;
    private int announcedFlags;
    private String announcedLocation;
    /** The innermost call that records writes to other instances, or null. */
    PeerWrites peerWrites;

    private ThreadContext() {}

    static void ensureInitialized() {
        // Class initialization does the work.
    }

    /** Disables checks. Returns null if they are already disabled. */
    public static ThreadContext suspendChecks() {
        if (!everSuspended) {
            everSuspended = true;
        }
        ThreadContext context = CURRENT.get();
        if (context.suspended) {
            return null;
        }
        context.suspended = true;
        return context;
    }

    /**
     * Disables the checks in the JDK's methods while the runtime uses them. An agent calls suspendChecks first, so
     * without one this does nothing, and events keep skipping the ThreadLocal lookup.
     */
    static ThreadContext suspendPlatformChecks() {
        return everSuspended ? suspendChecks() : null;
    }

    /** Enables checks again, unless context, the result of suspendChecks, is null. */
    public static void resumeChecks(ThreadContext context) {
        if (context != null) {
            context.suspended = false;
        }
    }

    /** Reports whether checks and events are disabled. */
    public static boolean isSuspended() {
        return everSuspended && CURRENT.get().suspended;
    }

    static ThreadContext getCurrent() {
        return CURRENT.get();
    }

    /** Starts a check in a method of the JDK, given its CallFlags. Returns null if the check must be skipped. */
    public static ThreadContext beginPlatformCheck(int flags) {
        ThreadContext context = CURRENT.get();
        if ((flags & CallFlags.CHECKED) != 0 || context.suspended || context.isInPlatformCheck) {
            return null;
        }
        context.isInPlatformCheck = true;
        return context;
    }

    /** Ends the check for which beginPlatformCheck returned this context. */
    public void endPlatformCheck() {
        isInPlatformCheck = false;
    }

    /**
     * Passes what only a call site knows to the method that it is about to call.
     *
     * @param method the interned name of the method
     * @param flags CallFlags; if they are not zero, the call site must call cancelCall afterwards
     * @param location the encoded location of the call site, or null
     */
    public static void announceCall(Object receiver, String method, int flags, String location) {
        if (!everAnnounced) {
            everAnnounced = true;
        }
        ThreadContext context = CURRENT.get();
        context.announcedFlags = flags | CallFlags.HAS_LOCATION;
        // The comparisons avoid the garbage collector's write barrier.
        if (flags != 0) {
            context.announcedReceiver = receiver;
        }
        if (context.announcedMethod != method) {
            context.announcedMethod = method;
        }
        if (context.announcedLocation != location) {
            context.announcedLocation = location;
        }
    }

    /** Discards an announcement that no method has consumed. */
    public static void cancelCall() {
        ThreadContext context = CURRENT.get();
        context.announcedFlags = 0;
        context.announcedReceiver = null;
    }

    /** Returns flags with the CallFlags that were announced for the current call, if any. */
    public static int consumeCallFlags(Object self, String method, int flags) {
        if (!everAnnounced) {
            return flags;
        }
        ThreadContext context = CURRENT.get();
        int announced = context.announcedFlags;
        boolean needsReceiver = announced != CallFlags.HAS_LOCATION;
        if (context.announcedMethod != method || needsReceiver && context.announcedReceiver != self) {
            return flags;
        }
        context.announcedFlags = 0;
        return flags | announced;
    }

    /** Returns the announced location of the call for which consumeCallFlags has just returned flags, or null. */
    public static String getCallLocation(int flags) {
        return (flags & CallFlags.HAS_LOCATION) != 0 ? CURRENT.get().announcedLocation : null;
    }

    /** Records that the next call of method delegates the current call. The name must be interned. */
    public static void setDelegationTarget(String method) {
        if (!everDelegated) {
            everDelegated = true;
        }
        CURRENT.get().delegationTarget = method;
    }

    /** Reports whether method is the recorded delegation target, and clears the target if so. */
    public static boolean consumeDelegationTarget(String method) {
        if (!everDelegated) {
            return false;
        }
        ThreadContext context = CURRENT.get();
        if (context.delegationTarget != method) {
            return false;
        }
        context.delegationTarget = null;
        return true;
    }

    /** Returns the context if a call on self would be the outermost one, or else null. */
    public static ThreadContext getIfOutermost(Object self) {
        ThreadContext context = CURRENT.get();
        for (int i = context.depth - 1; i >= 0; i--) {
            if (context.activeReceivers[i] == self) {
                return null;
            }
        }
        return context.suspended ? null : context;
    }

    /** Pushes self as an active receiver, unless context is null. */
    public static void enterCall(ThreadContext context, Object self) {
        if (context != null) {
            if (context.depth == context.activeReceivers.length) {
                context.activeReceivers = Arrays.copyOf(context.activeReceivers, 2 * context.depth);
            }
            context.activeReceivers[context.depth++] = self;
        }
    }

    /** Pops self, and any later receiver whose own exitCall overflowed the stack. */
    public static void exitCall(ThreadContext context, Object self) {
        while (context != null && context.depth > 0) {
            Object last = context.activeReceivers[--context.depth];
            context.activeReceivers[context.depth] = null;
            if (last == self) {
                return;
            }
        }
    }

    /** Reports whether className is the runtime class of self, whose constructor finishes last. */
    public static boolean isRuntimeClass(Object self, String className) {
        return self.getClass().getName().equals(className);
    }

    /**
     * Reports whether stack shows an instance of self's class in the constructor of an unwoven superclass, which
     * may call overriding methods. A woven constructor registers the exact receiver instead.
     */
    static boolean isUnderConstruction(Object self, String wovenRoot, StackTraceElement[] stack) {
        Class<?> topmost = self.getClass();
        while (topmost != null && !topmost.getName().equals(wovenRoot)) {
            topmost = topmost.getSuperclass();
        }
        Class<?> start = topmost != null ? topmost : self.getClass();
        for (Class<?> type = start; type != Object.class; type = type.getSuperclass()) {
            for (int i = 2; i < stack.length; i++) {
                if (isConstructorFrame(stack[i], type) && isConstructorFrame(stack[i - 1], type.getSuperclass())) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isConstructorFrame(StackTraceElement frame, Class<?> type) {
        return frame.getMethodName().equals("<init>") && frame.getClassName().equals(type.getName());
    }
}
