package tass.runtime;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Formats an application's value with a length limit. It takes containers apart, to redact each element. */
final class ValueFormatter {
    private static final int MAX_CHARACTERS = 200;
    private static final int MAX_ELEMENTS = 16;
    private static final int MAX_DEPTH = 2;
    /** Text is redacted beyond MAX_CHARACTERS, so that truncation cannot hide the end of a pattern. */
    private static final int MAX_SCANNED_CHARACTERS = 1000;

    private final List<String> secretTexts;

    ValueFormatter(List<String> secretTexts) {
        this.secretTexts = secretTexts;
    }

    /** Formats value. It may call toString, but never throws. */
    String formatValue(Object value) {
        return formatValue(value, 0);
    }

    private String formatValue(Object value, int depth) {
        try {
            if (value == null || SecretDetector.hasSecretType(value)) {
                return value == null ? "null" : SecretDetector.REDACTED.toString();
            }
            String container = formatContainer(value, depth + 1);
            return container != null ? container : formatScalar(value);
        } catch (Throwable e) {
            return "a " + value.getClass().getName() + " whose toString threw " + e.getClass().getName();
        }
    }

    /** Returns null if value is not a container. */
    private String formatContainer(Object value, int depth) {
        if (value.getClass().isArray()) {
            List<Object> prefix = new ArrayList<>();
            for (int i = 0; i < Math.min(Array.getLength(value), MAX_ELEMENTS); i++) {
                prefix.add(Array.get(value, i));
            }
            return formatElements(prefix, Array.getLength(value), "[", "]", depth);
        }
        if (value instanceof Collection) {
            return formatElements((Collection<?>) value, ((Collection<?>) value).size(), "[", "]", depth);
        }
        if (value instanceof Map) {
            return formatElements(((Map<?, ?>) value).entrySet(), ((Map<?, ?>) value).size(), "{", "}", depth);
        }
        if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            String key = formatValue(entry.getKey(), depth);
            boolean isSecret = SecretDetector.isSecret(key, entry.getValue());
            return key + "=" + formatValue(isSecret ? SecretDetector.REDACTED : entry.getValue(), depth - 1);
        }
        if (value instanceof Optional && ((Optional<?>) value).isPresent()) {
            return "Optional[" + formatValue(((Optional<?>) value).get(), depth) + "]";
        }
        return null;
    }

    private String formatElements(Iterable<?> elements, int size, String prefix, String suffix, int depth) {
        StringJoiner text = new StringJoiner(", ", prefix, suffix);
        Iterator<?> iterator = elements.iterator();
        int count = 0;
        while (depth <= MAX_DEPTH && count < MAX_ELEMENTS && text.length() < MAX_CHARACTERS && iterator.hasNext()) {
            text.add(formatValue(iterator.next(), depth));
            count++;
        }
        return (count < size ? text.add("... " + size + " in all") : text).toString();
    }

    private String formatScalar(Object value) {
        if (!(value instanceof Enum) && SecretDetector.hasSecretField(value.getClass())) {
            return "a " + value.getClass().getName() + " " + SecretDetector.REDACTED;
        }
        String text = String.valueOf(value.toString());
        for (String secret : secretTexts) {
            text = text.replace(secret, SecretDetector.REDACTED.toString());
        }
        text = truncateText(SecretDetector.redactText(truncateText(text, MAX_SCANNED_CHARACTERS)), MAX_CHARACTERS);
        return value instanceof String ? '"' + text + '"' : value instanceof Character ? "'" + text + "'" : text;
    }

    private static String truncateText(String text, int maxLength) {
        return text.length() > maxLength ? text.substring(0, maxLength) + "..." : text;
    }
}
