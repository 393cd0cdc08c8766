package tass.runtime;

import java.util.Arrays;
import java.util.Locale;

/** Reads the runtime's system properties. */
final class SystemProperties {
    private SystemProperties() {}

    /** Returns the choice that property names, or fallback if it is unset. An invalid value gets a warning. */
    static <T> T readChoice(String property, T[] choices, T fallback) {
        String value = System.getProperty(property);
        if (value == null) {
            return fallback;
        }
        try {
            return parseChoice(value, choices);
        } catch (IllegalArgumentException e) {
            Log.warn("ignoring -D" + property + ": " + e.getMessage());
            return fallback;
        }
    }

    /** Returns the choice with the given name, in any letter case. */
    static <T> T parseChoice(String name, T[] choices) {
        for (T choice : choices) {
            if (choice.toString().equalsIgnoreCase(name.trim())) {
                return choice;
            }
        }
        throw new IllegalArgumentException(
                TextFormat.quoteJson(name) + " is not one of " + Arrays.toString(choices).toLowerCase(Locale.ROOT));
    }
}
