package tass.runtime;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Suppresses the second report when an override and its super call fail the same clause. */
final class DuplicateFilter {
    private static final int MAX_ENTRIES = 64;
    /** The stack of the thread's last failure, by receiver, clause and values. */
    private static final ThreadLocal<Map<String, List<StackTraceElement>>> LAST_STACKS = new ThreadLocal<>();

    private DuplicateFilter() {}

    /** Records violation, and reports whether it duplicates the previous one through a super call. */
    static boolean isDuplicate(Violation violation, Object self) {
        if (LAST_STACKS.get() == null || LAST_STACKS.get().size() > MAX_ENTRIES) {
            LAST_STACKS.set(new HashMap<>());
        }
        String key = System.identityHashCode(self) + " " + violation.line + " " + violation.clause + violation.values;
        List<StackTraceElement> currentStack = Arrays.asList(violation.stack);
        List<StackTraceElement> previousStack = LAST_STACKS.get().put(key, currentStack);
        // A precondition fails first in the override, and a postcondition in the superclass.
        return previousStack != null && (violation.blame.equals("caller") ? isSuperCall(previousStack,
                currentStack) : isSuperCall(currentStack, previousStack));
    }

    /** Reports whether inner extends outer by a call of the same method name in another class. */
    private static boolean isSuperCall(List<StackTraceElement> outer, List<StackTraceElement> inner) {
        int extraFrameCount = inner.size() - outer.size();
        if (extraFrameCount <= 0 || outer.isEmpty()
                || !inner.subList(extraFrameCount + 1, inner.size()).equals(outer.subList(1, outer.size()))) {
            return false;
        }
        StackTraceElement override = outer.get(0);
        for (StackTraceElement frame : inner.subList(0, extraFrameCount + 1)) {
            if (!frame.getMethodName().equals(override.getMethodName())) {
                return false;
            }
        }
        return inner.get(extraFrameCount).getClassName().equals(override.getClassName())
                && !inner.get(0).getClassName().equals(override.getClassName());
    }
}
