package tass.runtime;

/** Classifies the frames of a stack trace whose first frame is a checked method. */
final class StackFrames {
    private static final ClassLoader PLATFORM_LOADER = ClassLoader.getSystemClassLoader().getParent();

    private StackFrames() {}

    /** Returns the innermost caller outside the JDK, or else the direct caller, or null if there is none. */
    static StackTraceElement findApplicationCaller(StackTraceElement[] stack) {
        int first = skipGeneratedFrames(stack) + 1;
        for (int i = first; i < stack.length; i++) {
            if (!isPlatformFrame(stack[i])) {
                return stack[i];
            }
        }
        return first < stack.length ? stack[first] : null;
    }

    /** Reports whether the application makes the call: directly, reflectively or through the JDK's constructors. */
    static boolean isCalledByApplication(StackTraceElement[] stack) {
        for (int i = 1; i < stack.length; i++) {
            if (!isReflectionFrame(stack[i]) && !isPlatformFrame(stack[i])) {
                return !isRuntimeFrame(stack[i]);
            }
            if (!isReflectionFrame(stack[i]) && !stack[i].getMethodName().equals("<init>")) {
                return false;
            }
        }
        return false;
    }

    /** Reports whether this runtime is among the callers. Its own use of the JDK is not subject to contracts. */
    static boolean isCalledByRuntime(StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            if (isRuntimeFrame(frame)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the index of the first frame that is not of a generated method. */
    static int skipGeneratedFrames(StackTraceElement[] stack) {
        int first = 0;
        while (first < stack.length && stack[first].getMethodName().startsWith("tass$")) {
            first++;
        }
        return first;
    }

    private static boolean isRuntimeFrame(StackTraceElement frame) {
        return frame.getClassName().startsWith("tass.runtime.");
    }

    private static boolean isReflectionFrame(StackTraceElement frame) {
        String name = frame.getClassName();
        return name.contains(".reflect.") && isPlatformFrame(frame) || name.startsWith("java.lang.invoke.")
                || name.equals("java.lang.Class");
    }

    private static boolean isPlatformFrame(StackTraceElement frame) {
        String name = frame.getClassName();
        if (name.startsWith("java.") || name.startsWith("jdk.") || name.startsWith("sun.")) {
            return true;
        }
        try {
            Class.forName(name, false, PLATFORM_LOADER);
            return !isRuntimeFrame(frame);
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }
}
