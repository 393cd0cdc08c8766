package tass.runtime;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.PasswordAuthentication;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyStore;
import java.security.spec.KeySpec;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.Destroyable;

/** Heuristics that recognize a secret by its name, its type or its text. */
final class SecretDetector {
    /** Stands for a secret. It is not a String, so that it is shown without quotes. */
    static final Object REDACTED = new StringBuilder("<redacted>");

    private static final boolean IS_ENABLED =
            !SystemProperties.readChoice("tass.show-secrets", new Boolean[] {false, true}, false);
    private static final String[] EXTRA_NAMES = System.getProperty("tass.secret-names", "").split(",");

    private static final Pattern WORD_BOUNDARY =
            Pattern.compile("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");
    private static final Pattern SECRET_WORDS = Pattern.compile(
            "pass ?(word|wd|phrase|code)|secret|credential|authorization|tokens?\\b|session ?id|card ?number"
            + "|(api|private|access|signing|encryption|master|session|license|aes|hmac|ssh) ?key"
            + "|\\b(pass|pwd?|pin|otp|cvv|ssn|auth|jwt|bearer|cookie|cred)s?\\b");
    private static final Pattern KEY_WORD = Pattern.compile("\\bkeys?\\b");

    /** The name in name=value, name: value or "name":"value". */
    private static final Pattern PROPERTY_NAME = Pattern.compile("([\\w.-]++)[\"']?\\s*+[=:]\\s*+");
    private static final Pattern PROPERTY_VALUE = Pattern.compile("\"[^\"]*+\"?|'[^']*+'?|\\[[^]]*+]?|[^,;&\\n]*+");
    /** The password of a URL, an HTTP credential, a PEM private key and a JSON web token. */
    private static final Pattern SECRET_TEXT = Pattern.compile("(://[^/:@\\s]*+:)[^/\\s]+(?=@)"
            + "|\\b(Bearer |Basic )[\\w.~+/=-]{8,}|-----BEGIN [A-Z ]*PRIVATE KEY(?s:.*)|\\beyJ[\\w-]++\\.[\\w.-]++");

    private SecretDetector() {}

    /** Reports whether an identifier or expression has a word that marks a secret. */
    static boolean isSecretName(String name) {
        String words = splitWords(name);
        boolean isSecret = SECRET_WORDS.matcher(words).find();
        for (String extraName : EXTRA_NAMES) {
            String letters = splitWords(extraName).replace(" ", "");
            isSecret |= !letters.isEmpty() && words.replace(" ", "").contains(letters);
        }
        return IS_ENABLED && isSecret;
    }

    /** Like isSecretName. The word "key" alone also marks bytes, but not the key of a map. */
    static boolean isSecret(String name, Object value) {
        return isSecretName(name) || hasSecretType(value)
                || IS_ENABLED && value instanceof byte[] && KEY_WORD.matcher(splitWords(name)).find();
    }

    private static String splitWords(String name) {
        return WORD_BOUNDARY.matcher(name).replaceAll(" ").trim().toLowerCase(Locale.ROOT);
    }

    /** Reports whether value is a key or credential. The JDK's APIs hold passwords in a char[]. */
    static boolean hasSecretType(Object value) {
        return IS_ENABLED && value != null && (isSecretType(value.getClass()) || value instanceof char[]);
    }

    private static boolean isSecretType(Class<?> type) {
        for (Class<?> secretType : new Class<?>[] {Key.class, KeyPair.class, KeySpec.class, KeyStore.Entry.class,
                PasswordAuthentication.class, Destroyable.class}) {
            if (secretType.isAssignableFrom(type)) {
                return true;
            }
        }
        String name = type.getName();
        return !Throwable.class.isAssignableFrom(type) && !Enum.class.isAssignableFrom(type)
                && isSecretName(name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1));
    }

    /** Reports whether the toString of an application's class may print a secret field. */
    static boolean hasSecretField(Class<?> type) {
        for (; IS_ENABLED && type != null && type.getClassLoader() != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()
                        && (isSecretName(field.getName()) || isSecretType(field.getType()))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Replaces the credentials that are embedded in text. */
    static String redactText(String text) {
        if (!IS_ENABLED) {
            return text;
        }
        text = SECRET_TEXT.matcher(text).replaceAll("$1$2" + REDACTED);
        StringBuilder redacted = new StringBuilder();
        Matcher name = PROPERTY_NAME.matcher(text);
        Matcher value = PROPERTY_VALUE.matcher(text);
        int copiedLength = 0;
        for (int offset = 0; name.find(offset); offset = Math.max(name.end(), copiedLength)) {
            if (isSecretName(name.group(1)) && value.find(name.end())) {
                redacted.append(text, copiedLength, name.end()).append(REDACTED);
                copiedLength = value.end();
            }
        }
        return redacted.append(text, copiedLength, text.length()).toString();
    }
}
