package tass.plugin;

/** The parameter previous of the API comparison. */
public final class PreviousRelease {
    private PreviousRelease() {}

    /** Returns GROUP:ARTIFACT:VERSION. {@code previous} is that, or a version of {@code groupAndArtifact}. */
    public static String getCoordinates(String previous, String groupAndArtifact) {
        if (previous == null || !previous.matches("([^: ]+:[^: ]+:)?[^: ]+")) {
            throw new TassException("the parameter previous is " + (previous == null ? "not set" : previous)
                    + "; expected VERSION or GROUP:ARTIFACT:VERSION");
        }
        return previous.contains(":") ? previous : groupAndArtifact + ":" + previous;
    }
}
