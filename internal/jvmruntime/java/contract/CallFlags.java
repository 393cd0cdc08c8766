package tass.runtime;

/** The bits that describe a call to its checks. Package abi has the same values. */
final class CallFlags {
    /** The receiver is the caller's this. */
    static final int SELF_CALL = 1;
    /** The call site has made the checks, so a method of the JDK skips them. */
    static final int CHECKED = 2;
    /** The check is woven into a method of the JDK. */
    static final int IN_PLATFORM = 4;
    /** ThreadContext has the location of the call site. */
    static final int HAS_LOCATION = 8;

    private CallFlags() {}
}
