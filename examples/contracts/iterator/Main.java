package demo;

import java.util.Arrays;
import java.util.Iterator;

/** Calls hasNext before each next, or omits one such call if the argument is "unchecked". */
public class Main {
    public static void main(String[] args) {
        Iterator<String> words = Arrays.asList("one", "two", "three").iterator();
        while (words.hasNext()) {
            System.out.println(words.next());
            if (String.join(" ", args).equals("unchecked")) {
                words.next();
            }
        }
    }
}
