package tass.runtime;

/** Escapes text for output. */
final class TextFormat {
    private TextFormat() {}

    /** Escapes control characters, which a terminal would interpret. */
    static String escapeControlChars(String text) {
        StringBuilder out = new StringBuilder();
        for (char c : text.toCharArray()) {
            if (Character.isISOControl(c)) {
                appendEscape(out, c);
            } else {
                out.append(c);
            }
        }
        return out.toString();
    }

    /** Returns a JSON string, in ASCII. */
    static String quoteJson(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else if (c < ' ' || c > '~') {
                appendEscape(out, c);
            } else {
                out.append(c);
            }
        }
        return out.append('"').toString();
    }

    private static void appendEscape(StringBuilder out, char c) {
        out.append(c == '\n' ? "\\n" : "\\u" + Integer.toHexString(0x10000 | c).substring(1));
    }
}
