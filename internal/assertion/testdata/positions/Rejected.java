/*VERIFY true*/ // want outside a method
package positions;

import java.util.function.IntSupplier;

public class Rejected {
    //VERIFY true // want outside a method
    int field = /*VERIFY true*/ 1; // want in the middle

    enum Op { A, /*VERIFY true*/ B } // want outside a method

    @interface Tags { int[] value() default { /*VERIFY true*/ }; } // want array initializer

    Rejected() {
        //VERIFY true // want before super
        this(1);
    }

    Rejected(int n) {
        //VERIFY true // want before super
        super();
        class Local { Local() { super(); } }
    }

    class Inner {}

    static class Subclass extends Inner {
        Subclass(Rejected outer) { /*VERIFY true*/ outer.super(); } // want before super
    }

    static void headers(int n) /*VERIFY true*/ { // want opening brace
        if (n > 0) /*VERIFY true*/ n++; // want between an if
        if (n > 0) /*VERIFY true*/ { n++; } // want opening brace
        if (n > 0) n++; else /*VERIFY true*/ n--; // want between an else
        if (n > 0) n++; else /*VERIFY true*/ if (n < 0) n--; // want between an else
        if (n > 0) { n++; } /*VERIFY true*/ else n--; // want before an else
        while (n > 0) /*VERIFY true*/ n--; // want loop's header
        for (; n < 3; n++) /*VERIFY true*/ ; // want loop's header
        for (int i : new int[0]) /*VERIFY true*/ n += i; // want loop's header
        for (int i = 0; /*VERIFY true*/ i < 1; i++) {} // want in the middle
        do /*VERIFY true*/ n--; while (n > 0); // want loop's header
        do { n--; } /*VERIFY true*/ while (n > 0); // want before the while
        try { n++; } /*VERIFY true*/ catch (Error e) {} // want before a catch
        try { n++; } /*VERIFY true*/ finally {} // want or finally
        switch (n) { /*VERIFY true*/ case 1: } // want first case
        name: /*VERIFY true*/ for (;;) break name; // want after a label
        IntSupplier s = () -> /*VERIFY true*/ 1; // want lambda's arrow
        int[][] a = { {1}, /*VERIFY true*/ {2} }; // want array initializer
        Object o = new int[] { 1 /*VERIFY true*/ }; // want array initializer
        o = new Object() { /*VERIFY true*/ }; // want outside a method
        class Local { /*VERIFY true*/ } // want outside a method
        final /*VERIFY true*/ int m = 1; // want in the middle
        System.out.println(/*VERIFY true*/ n); // want in the middle
    }

    static void jumps(int n) {
        for (;;) {
            if (n == 0) { break; /*VERIFY true*/ } // want after return
            if (n == 1) { continue; /*VERIFY true*/ } // want after return
            if (n == 2) { throw new Error(); /*VERIFY true*/ } // want after return
        }
        switch (n) { case 0: break; /*VERIFY true*/ case 1: } // want after return
        return;
        //VERIFY true // want after return
    }

    static void nonCompletingStatements(int n) {
        if (n == 0) { while (true) {} /*VERIFY true*/ } // want never completes
        if (n == 1) { for (;;) { for (;;) break; } /*VERIFY true*/ } // want never completes
        if (n == 2) { do { return; } while (n > 0); /*VERIFY true*/ } // want never completes
        if (n == 3) { if (n > 0) return; else throw new Error(); /*VERIFY true*/ } // want never completes
        if (n == 4) { try { n++; } finally { return; } /*VERIFY true*/ } // want never completes
        if (n == 5) { try { return; } catch (Error e) { throw e; } /*VERIFY true*/ } // want never completes
        if (n == 6) { while (true) try { break; } finally { return; } /*VERIFY true*/ } // want never completes
        if (n == 7) { switch (n) { case 1: default: return; } /*VERIFY true*/ } // want never completes
        if (n == 8) { synchronized (Rejected.class) { { return; } } /*VERIFY true*/ } // want never completes
    }

    static void expressions(boolean b, int n) {
        /*VERIFY*/ // want no expression
        //VERIFY that n is positive // want not followed by a Java expression
        //VERIFY: n > 0 // want not followed by a Java expression
        //VERIFY n > 0 : "positive" // want no message
        //VERIFY b = true // want an assignment
        //VERIFY n > 0 && // want is incomplete
        //VERIFY (n > 0 // want brackets
        //VERIFY b); System.exit(1 // want brackets
        //VERIFY b; n++ // want more than one
        /*VERIFY "*/ // want unterminated
        //VERIFY b /*VERIFY b*/ // want another marker
        //VERIFY n++ > 0 // want changes a variable
        // VERIFY n > 0 // want ordinary comment
        // VERIFY that n > 0
    }

    public static void main(String[] args) {
        headers(0);
        jumps(0);
    }
}
