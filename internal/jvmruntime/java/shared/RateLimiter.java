package tass.runtime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Limits the reports of one clause at one site. The first few are written in full. The others are counted, and the
 * count is written at each power of ten and at shutdown, so that the output grows logarithmically.
 */
final class RateLimiter {
    /** The key of the count in Violation.values. Violation may be that of an earlier release, so it has no field. */
    static final String COUNT_KEY = "(count)";

    private static final int MAX_FULL_REPORTS = 10;
    private static final Map<String, RateLimiter> LIMITERS = new ConcurrentHashMap<>();
    /** Guarded by the class lock. */
    private static boolean hasShutdownHook;

    private long totalCount;
    private long writtenCount;
    private long nextSummaryCount = 10 * MAX_FULL_REPORTS;
    /** The last violation that was written in full, or null. */
    private Violation sample;
    private boolean isPrinted;

    private RateLimiter() {}

    static RateLimiter getLimiter(String key) {
        if (!LIMITERS.containsKey(key)) {
            LIMITERS.putIfAbsent(key, new RateLimiter());
        }
        return LIMITERS.get(key);
    }

    /** Counts a violation. Returns true if the caller must write it in full, and pass it to setSample. */
    boolean countViolation() {
        boolean isSummaryDue;
        synchronized (this) {
            totalCount++;
            if (totalCount <= MAX_FULL_REPORTS) {
                writtenCount++;
                return true;
            }
            isSummaryDue = totalCount == nextSummaryCount;
            if (isSummaryDue) {
                nextSummaryCount *= 10;
            }
        }
        addShutdownHook();
        if (isSummaryDue) {
            writeSummary();
        }
        return false;
    }

    /** Sets the violation that summaries describe, and whether they also go to standard error. */
    synchronized void setSample(Violation sample, boolean isPrinted) {
        this.sample = sample;
        this.isPrinted = isPrinted;
    }

    /** Writes the counts that have not been written yet. */
    static void flushAll() {
        for (RateLimiter limiter : LIMITERS.values()) {
            limiter.writeSummary();
        }
    }

    private void writeSummary() {
        Violation summary;
        String line;
        synchronized (this) {
            if (sample == null || writtenCount == totalCount) {
                return;
            }
            summary = new Violation(sample.kind, sample.file, sample.line, sample.clause, sample.message);
            summary.subject = sample.subject;
            summary.blame = sample.blame;
            summary.thrown = sample.thrown;
            summary.place = sample.place;
            summary.stack = new StackTraceElement[0];
            summary.values.put(COUNT_KEY, Long.toString(totalCount - writtenCount));
            writtenCount = totalCount;
            line = !isPrinted ? null : sample.file + ":" + sample.line + ": " + sample.message + " (" + totalCount
                    + " times so far" + (sample.blame == null || sample.place == null ? "" : " at " + sample.place)
                    + ")";
        }
        // The application may hold the lock of System.err while it waits for this one.
        Log.record(summary);
        if (line != null) {
            Log.print(TextFormat.escapeControlChars(line));
        }
    }

    private static synchronized void addShutdownHook() {
        if (hasShutdownHook) {
            return;
        }
        hasShutdownHook = true;
        try {
            Runtime.getRuntime().addShutdownHook(new Thread("tass violation counts") {
                @Override
                public void run() {
                    flushAll();
                }
            });
        } catch (IllegalStateException e) {
            // The JVM is shutting down, so only the summaries at powers of ten remain.
        }
    }
}
