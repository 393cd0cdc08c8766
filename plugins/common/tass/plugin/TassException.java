package tass.plugin;

/** Signals that tass could not do its job, as opposed to having findings. */
public final class TassException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TassException(String message) {
        super(message);
    }

    public TassException(String message, Throwable cause) {
        super(message + ": " + cause.getMessage(), cause);
    }
}
