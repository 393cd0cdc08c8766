import java.util.List;

//VERIFY true // want outside a method

record Point(int x /*VERIFY true*/) { // want in the middle
    //VERIFY true // want outside a method
}

int rules(int n) {
    switch (n) {
        //VERIFY true // want first case
        case 0 -> /*VERIFY true*/ n++; // want switch rules
        //VERIFY true // want switch rules
        case 1 -> /*VERIFY true*/ { n++; } // want opening brace
        default -> { n--; }
        //VERIFY true // want switch rules
    }
    return switch (n) {
        case 0 -> { yield 1; /*VERIFY true*/ } // want after return
        default -> /*VERIFY true*/ 2; // want switch rules
    };
}

void exhaustive(Object o, List<String> list) {
    if (o == "") { switch (o) { case Object any -> { return; } } /*VERIFY true*/ } // want never completes
    if (o == "") { switch (list) { case List<String> all: return; } /*VERIFY true*/ } // want never completes
    if (o == "") { switch (new Point(1)) { case Point(var x) -> throw new Error(); }
        /*VERIFY true*/ } // want never completes
}

void main() {
    IO.println(rules(0));
}
