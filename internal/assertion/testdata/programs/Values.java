import java.util.*;

public class Values {
    static final String PREFIX = "a";
    static int callCount;

    static int countCall() {
        return ++callCount;
    }

    static String describe(int value) {
        return "int";
    }

    static String describe(Object value) {
        return "Object";
    }

    public static void main(String[] args) {
        List<Integer> list = new ArrayList<>(Arrays.asList(4, 5));
        Integer boxed = 1000;
        Integer sameValue = 1000;
        Object text = "text";
        String password = "hunter2";
        int[] counts = {7};
        byte index = 0;
        float ratio = 0.1f;
        char letter = 'x';

        // These stay true only if their operands keep their types and identities.
        //VERIFY boxed != sameValue && boxed == 1000 && describe(boxed).equals("Object") && describe(index) == "int"
        //VERIFY PREFIX + "b" == "ab" && (int) -ratio == 0 && ((String) text).length() > (index) + 1
        //VERIFY Collections.<Integer>emptyList().size() < 1 && list.stream().filter(n -> n > index).count() == 2
        //VERIFY text instanceof Comparable<?> && new ArrayList<String>().isEmpty() && Collections.max(list) >> 1 == 2
        //VERIFY (counts[index] & 1) == 1 ? java.util.Objects.nonNull(text) : String[].class == null

        //VERIFY countCall() + index > counts[index] || list.isEmpty() && countCall() > 0
        //VERIFY ratio > 1 | letter == 'y' | text == null
        //VERIFY password.length() > 8
        for (int i = 0; i < 150; i++) {
            //VERIFY callCount == 0
        }
    }
}
