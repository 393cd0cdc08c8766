package tass.runtime;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The values that a violation shows, with the secrets among them redacted. */
final class Operands {
    /** A shorter secret would match unrelated text. */
    private static final int MIN_SECRET_LENGTH = 4;

    /** The values by source text. A secret's value is SecretDetector.REDACTED. */
    private final Map<String, Object> values = new LinkedHashMap<>();
    /** The text of each secret, which is removed from the other values. */
    private final List<String> secretTexts = new ArrayList<>();
    private boolean hasSecret;

    /** Adds the value of the expression name, which is a secret if name says so or isSecret is true. */
    void addValue(String name, Object value, boolean isSecret) {
        boolean isRevealing = value != null && !(value instanceof Boolean);
        if (!isRevealing || !isSecret && !SecretDetector.isSecret(name, value)) {
            values.put(name, value);
            return;
        }
        hasSecret = true;
        values.put(name, SecretDetector.REDACTED);
        if (value instanceof String || value instanceof char[]) {
            String text = value instanceof String ? (String) value : new String((char[]) value);
            if (text.length() >= MIN_SECRET_LENGTH) {
                secretTexts.add(text);
            }
        }
    }

    /** Returns the formatted values by name. It calls toString. */
    Map<String, String> formatValues() {
        Map<String, String> formatted = new LinkedHashMap<>();
        for (Map.Entry<String, Object> entry : values.entrySet()) {
            formatted.put(entry.getKey(), new ValueFormatter(secretTexts).formatValue(entry.getValue()));
        }
        return formatted;
    }

    /** Formats an exception. Its message may quote a part of an operand, so it is omitted if one is a secret. */
    String formatThrowable(Object thrown) {
        return hasSecret ? thrown.getClass().getName() : new ValueFormatter(secretTexts).formatValue(thrown);
    }
}
