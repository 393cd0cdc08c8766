package tass.runtime;

/** Decodes a string constant written by package abi: one char per number, and NUL-terminated strings. */
final class DataDecoder {
    private final String data;
    private int offset;

    DataDecoder(String data) {
        this.data = data;
    }

    int readNumber() {
        return data.charAt(offset++);
    }

    char[] readNumbers(int count) {
        offset += count;
        return data.substring(offset - count, offset).toCharArray();
    }

    String readString() {
        int start = offset;
        offset = data.indexOf('\0', offset) + 1;
        return data.substring(start, offset - 1);
    }

    String[] readStrings() {
        String[] texts = new String[readNumber()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = readString();
        }
        return texts;
    }
}
