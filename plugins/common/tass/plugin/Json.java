package tass.plugin;

import java.util.Map;
import java.util.StringJoiner;

/** Writes JSON in ASCII. The plugins have no libraries, so that they add nothing to a build's class path. */
final class Json {
    private Json() {}

    /** Formats a map, an iterable, an integer or a Boolean. Any other value becomes a string. */
    static String format(Object value) {
        if (value instanceof Map) {
            StringJoiner members = new StringJoiner(", ", "{", "}");
            ((Map<?, ?>) value).forEach((key, member) -> {
                if (member != null) {
                    members.add(format(key) + ": " + format(member));
                }
            });
            return members.toString();
        }
        if (value instanceof Iterable) {
            StringJoiner elements = new StringJoiner(",\n", "[", "]");
            ((Iterable<?>) value).forEach(element -> elements.add(format(element)));
            return elements.toString();
        }
        return value instanceof Integer || value instanceof Boolean ? value.toString() : quote(value.toString());
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : text.toCharArray()) {
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                quoted.append(String.format("\\u%04x", (int) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
