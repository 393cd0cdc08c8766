import java.util.List;

// A compact source file, which has no class around its methods.

sealed interface Shape permits Square, Dot {}

record Square(int side) implements Shape {
    Square { /*VERIFY side > 0*/ }
}

record Dot() implements Shape {}

static class Base { Base(int n) {} }

static class Early extends Base {
    Early(int n) {
        //VERIFY n == 1
        int twice = 2 * n;
        //VERIFY twice == 2
        super(twice);
    }
}

int area(Shape shape) {
    return 1 + switch (shape) {
        case Square(int side) when side > (side > 1 ? 1 : 2) -> {
            //VERIFY side == 3
            Thread.yield();
            //VERIFY shape instanceof Square s && s.side() == side
            yield (side * side);
        }
        case Square _, Dot _ -> switch (0) { default -> 0; };
    };
}

int groups(Object o) {
    int yield = switch (o) {
        case List<?> list:
            //VERIFY list.isEmpty()
            yield -1;
        default:
            throw new AssertionError();
    };
    yield++;
    //VERIFY yield == 0
    switch (yield) {
        case 0 -> { /*VERIFY yield == 0*/ }
        default -> throw new AssertionError();
    }
    //VERIFY switch (yield) { case 0 -> true; default -> false; }
    record Pair<T>(T a) { Pair { /*VERIFY a != null*/ } }
    //VERIFY new Pair<>("").a().isEmpty()
    enum Local { ONE }
    //VERIFY Local.ONE != null
    if (!(o instanceof List<?> list)) return 0;
    //VERIFY list.isEmpty()
    return yield;
}

void main() {
    new Early(1);
    var text = """
        //VERIFY false "" \""" /*VERIFY false*/
        """; //VERIFY text.startsWith("//")
    /*VERIFY """
        a""".equals("a") */
    IO.println(area(new Square(3)) + " " + groups(List.of()) + text + new Throwable().getStackTrace()[0]);
}
