package tass.runtime;

import java.util.Arrays;
import java.util.List;

/** A method or call site at which clauses are checked. */
final class CheckSite {
    /** The method that is called. */
    final String subject;
    /** The phase of the call, as a suffix of the message. */
    final String phaseSuffix;
    private final boolean blamesMethod;
    /** Whether the check is woven into the caller instead of the callee. */
    private final boolean inCaller;
    /** Whether the check is woven into a method of the JDK. */
    final boolean inPlatform;
    /** The line numbers of the bridge methods that may be between the method and its caller. */
    private final List<String> bridges;

    CheckSite(String data) {
        DataDecoder in = new DataDecoder(data);
        subject = in.readString();
        phaseSuffix = in.readString();
        blamesMethod = in.readNumber() != 0;
        inCaller = in.readNumber() != 0;
        inPlatform = in.readNumber() != 0;
        bridges = Arrays.asList(in.readStrings());
    }

    /** Sets the blamed party and stack frame. For a method that is not on the stack, it uses the call site. */
    void assignBlame(Violation violation) {
        StackTraceElement[] stack = violation.stack;
        int frame = (blamesMethod ? 0 : 1) - (inCaller ? 1 : 0);
        if (frame == 1 && stack.length > 2 && stack[1].getClassName().equals(stack[0].getClassName())
                && stack[1].getMethodName().equals(stack[0].getMethodName())
                        && bridges.contains("" + stack[1].getLineNumber())) {
            frame++;
        }
        violation.blame = blamesMethod ? "method" : "caller";
        violation.placeIsCall = frame < 0;
        frame = Math.max(frame, 0);
        violation.place = frame < stack.length ? stack[frame] : null;
        if (inPlatform && !blamesMethod) {
            violation.place = StackFrames.findApplicationCaller(stack);
        }
    }

    /** Reports whether the name of the method or its class marks the text that it handles as a secret. */
    boolean handlesSecrets() {
        String name = subject.substring(0, subject.indexOf('('));
        return SecretDetector.isSecretName(name.substring(name.lastIndexOf('.', name.lastIndexOf('.') - 1) + 1));
    }
}
