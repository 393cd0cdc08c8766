package tass.runtime;

/** The action after a violation has been logged. */
enum Policy {
    /** Continue execution. */
    LOG,
    /** Throw a {@link ViolationError}. */
    THROW,
    /** Exit with {@link #QUIT_STATUS}. */
    QUIT;

    /** EX_SOFTWARE in sysexits.h, which differs from the status 1 of an uncaught exception. */
    static final int QUIT_STATUS = 70;

    /** The timeout for shutdown hooks under QUIT. */
    private static final long HOOK_TIMEOUT_MILLIS = 5000;

    private static final Policy OVERRIDE = SystemProperties.readChoice("tass.on-violation", values(), null);

    /** Returns the policy that the system property names, or else this one. */
    Policy orOverride() {
        return OVERRIDE != null ? OVERRIDE : this;
    }

    /** Acts on a violation that has been logged already. */
    void enforce(Violation violation) {
        if (this == THROW) {
            throw new ViolationError(violation);
        }
        if (this == QUIT) {
            exitJvm();
        }
    }

    private static void exitJvm() {
        System.out.flush();
        if (isShuttingDown()) {
            RateLimiter.flushAll();
            // During shutdown, exit blocks indefinitely.
            Runtime.getRuntime().halt(QUIT_STATUS);
        }
        // This thread holds its locks while the hooks run, so a hook may deadlock.
        Thread watchdog = new Thread("tass quit") {
            @Override
            public void run() {
                try {
                    sleep(HOOK_TIMEOUT_MILLIS);
                } catch (InterruptedException e) {
                    interrupt();
                }
                Runtime.getRuntime().halt(QUIT_STATUS);
            }
        };
        watchdog.setDaemon(true);
        watchdog.start();
        System.exit(QUIT_STATUS);
    }

    private static boolean isShuttingDown() {
        try {
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException e) {
            return true;
        }
    }
}
