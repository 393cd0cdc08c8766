import java.io.*;
import java.util.*;
import java.util.function.*;

public class Semantics {
    interface Action {
        void run() throws Exception;
    }

    static void assertViolates(String expected, Action action) throws Exception {
        try {
            action.run();
        } catch (AssertionError e) {
            if (e.getMessage().contains(expected)) {
                return;
            }
            throw new IllegalStateException("expected: " + expected, e);
        }
        throw new IllegalStateException("no violation; expected: " + expected);
    }

    static void assertThrows(Action action) throws Exception {
        try {
            action.run();
        } catch (RuntimeException e) {
            return;
        }
        throw new IllegalStateException("nothing was thrown");
    }

    static class Range implements Cloneable, Serializable {
        int low, high;

        Range() {
            this(1, 0);
            high = 1;
        }

        Range(int low, int high) {
            this.low = low;
            width();
            this.high = high;
        }

        int width() {
            return high - low;
        }

        void shift(int by) {
            low += by;
            width();
            high += by;
        }

        void breakInvariant(boolean shouldThrow) {
            low = high + 1;
            if (shouldThrow) {
                throw new IllegalArgumentException();
            }
        }

        private void readObject(ObjectInputStream in) throws Exception {
            low = 9;
            width();
            in.defaultReadObject();
        }
    }

    static class Repaired extends Range {
        Repaired() {
            super(5, 0);
            high = 5;
        }
    }

    static class Counted extends HashSet<String> {
        private int[] added = {0};

        Counted(Collection<String> words) {
            super(words);
        }

        @Override
        public boolean add(String word) {
            return super.add(word);
        }
    }

    static class Template {
        protected int steps;

        public void twice() {
            step();
            step();
        }

        public void step() {
            steps++;
        }

        public int size() {
            return -1;
        }
    }

    interface Sized {
        int size();
    }

    static class Even extends Template implements Sized {}

    static class ExternalSubclass extends other.Hidden {
        @Override
        public void increment() {
            super.increment();
        }
    }

    static class Widget {
        int children;

        Widget(Widget parent) {
            if (parent != null) {
                parent.adopt();
            }
        }

        void adopt() {
            children++;
        }
    }

    static class Button extends Widget {
        Button(Widget parent) {
            super(parent);
        }
    }

    static void testInvariants() throws Exception {
        Button parent = new Button(null);
        new Button(parent);
        assertViolates("children = 2", () -> new Button(parent));
        new Range().shift(10);
        new Repaired();
        new Counted(Arrays.asList("a"));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(new Range());
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertViolates("new(int, int): invariant low <= high is false on return", () -> new Range(1, 0));
        assertViolates("false on return", () -> new Repaired().breakInvariant(false));
        assertViolates("false after an exception", () -> new Range().breakInvariant(true));
        assertViolates("\n    thrown = java.lang.", () -> new Range().breakInvariant(true));
        assertThrows(() -> {
            try {
                new Range().breakInvariant(true);
            } catch (AssertionError e) {
                throw (Exception) e.getSuppressed()[0];
            }
        });
        Range range = new Range();
        range.low = 7;
        assertViolates("false on entry\n    low = 7\n    high = 1\n    blame: the caller", range::width);
        new Even().twice();
        new Template().step();
        assertViolates("steps % 2 == 0", () -> new Even().step());
        ExternalSubclass subclass = new ExternalSubclass();
        subclass.increment();
        subclass.increment();
        assertViolates("first.count = 3", subclass::increment);
    }

    static class Tools {
        int[] items = {1, 2};
        int size;

        static long twice(long x, double unused) {
            x *= 2;
            return x == 8 ? 9 : x;
        }

        static int swallow(int x) {
            try {
                return x;
            } catch (Throwable e) {
                return 1;
            }
        }

        int top() {
            return size == 0 ? 0 : items[size - 1];
        }

        int strictTop() {
            return 0;
        }

        void parse(String text) {
            if (!text.equals("quiet")) {
                Integer.parseInt(text);
            }
        }

        void increment(int upTo) {
            for (int i = 0; i < upTo; i++) {
                items[i]++;
            }
        }

        boolean isEmpty() {
            return size == 0;
        }

        static void greet(List<String> names) {}
    }

    static void testClauses() throws Exception {
        Tools.twice(3, 0);
        assertViolates("result = 9\n    x = 4\n    blame: the method", () -> Tools.twice(4, 0));
        assertViolates("result > 0", () -> Tools.swallow(0));
        Tools tools = new Tools();
        tools.top();
        assertViolates("ArrayIndexOutOfBoundsException", tools::strictTop);
        tools.parse("1");
        assertThrows(() -> tools.parse("x"));
        assertViolates("thrown instanceof NumberFormatException", () -> tools.parse(null));
        assertViolates("thrown != null", () -> tools.parse("quiet"));
        tools.increment(2);
        assertViolates("i = 1", () -> tools.increment(1));
        tools.isEmpty();
        Tools.greet(Arrays.asList("Ada", "Bo"));
        assertViolates("name = \"\"", () -> Tools.greet(Arrays.asList("Ada", "")));
        assertViolates("threw java.lang.NullPointerException", () -> Tools.greet(null));
    }

    interface Sink<T> {
        int put(T item);

        default int putTwice(T item) {
            return put(item) + put(item);
        }

        static int check(int x) {
            return x;
        }
    }

    static class Words implements Sink<String> {
        public int put(String word) {
            return word == null ? 1 : word.length() - 1;
        }
    }

    static class WeakerPrecondition extends Words {
        @Override
        public int put(String word) {
            return 3;
        }
    }

    static class Listed extends ArrayList<String> implements Sized {}

    static void testInheritance() throws Exception {
        new Words().put("a");
        assertViolates("Words.put(java.lang.String): requires item != null", () -> new Words().put(null));
        assertViolates("result >= 0", () -> ((Sink<String>) new Words()).put(""));
        new WeakerPrecondition().put("a");
        assertViolates("result != 3", () -> new WeakerPrecondition().put(null));
        assertViolates("result < 9", () -> new Words().putTwice("elephant"));
        assertViolates("x != 0", () -> Sink.check(0));
        Sink<String> lambda = word -> -1;
        assertViolates("result >= 0", () -> lambda.put("a"));
        ToIntFunction<String> reference = lambda::put;
        assertViolates("result >= 0", () -> reference.applyAsInt("a"));
        new Template().size();
        assertViolates("Template.size(): ensures result > 0", () -> new Even().size());
        assertViolates("result > 0", () -> new Listed().size());
        new ArrayList<String>().size();
    }

    static class Door implements Cloneable, Consumer<String> {
        boolean locked;

        public void accept(String who) {}

        void leave() {}

        void knock(int times) {
            if (times < 0) {
                throw new IllegalArgumentException();
            }
        }

        Door copy() throws Exception {
            return (Door) clone();
        }
    }

    static class Gate extends Door {
        @Override
        public void accept(String who) {
            super.accept(who);
        }
    }

    static class Ticket {
        Ticket() {
            this(1);
        }

        Ticket(int rides) {}

        void use() {}
    }

    static class Session {
        void handle(boolean shouldCommit) {
            begin();
            if (shouldCommit) {
                commit();
            }
        }

        void begin() {}

        void commit() {}
    }

    static class Once implements Iterator<String> {
        public boolean hasNext() {
            return true;
        }

        public String next() {
            return "";
        }
    }

    static void testTraces() throws Exception {
        Consumer<String> gate = new Gate();
        gate.accept("a");
        ((Door) gate).copy().accept("b");
        assertViolates("[entered]\n    blame: the caller, Semantics.lambda", () -> gate.accept("c"));
        Door door = new Door();
        door.knock(1);
        assertViolates("{times > 0}", () -> door.knock(0));
        assertThrows(() -> door.knock(-1));
        assertViolates("throw knock(int) [refused", door::leave);
        Door locked = new Door();
        locked.locked = true;
        locked.accept("d");
        locked.locked = false;
        assertViolates("H !{locked}", locked::leave);

        new Ticket().use();
        new Ticket(2) {}.use();

        new Session().handle(true);
        assertViolates("unmet at the end of the call", () -> new Session().handle(false));
        new Session().handle(true);
    }

    static void testCallSites() throws Exception {
        for (Iterator<String> it : Arrays.asList(new Once(), new other.Hidden.Numbers(), new Scanner("a b c"),
                Arrays.asList("a", "b").iterator())) {
            BooleanSupplier more = it::hasNext;
            more.getAsBoolean();
            it.next();
            assertViolates("Y tested", it::next);
        }
        assertViolates("Y tested", () -> new Scanner("a").next());
        Queue<String> list = new LinkedList<>(), noList = new ArrayDeque<>();
        noList.add("banned");
        assertViolates("Queue.add(java.lang.Object): requires", () -> list.add("banned"));
        assertViolates("capacity < 100", () -> new StringBuffer(100));
        assertViolates("blame: the method, called at Semantics.lambda$", () -> Math.abs(Integer.MIN_VALUE));
        IntFunction<StringBuffer> factory = StringBuffer::new;
        factory.apply(1);
        assertViolates("capacity < 100", () -> factory.apply(100));
        assertViolates("Math.abs(int): ensures result >= 0", () -> Math.abs(Integer.MIN_VALUE));
        StringReader reader = new StringReader("");
        try (AutoCloseable closing = reader) {
            reader.read();
        }
        assertViolates("!O closed", () -> reader.read());
        long kept = 5;
        try {
            synchronized (reader) {
                new ArrayDeque<String>().pop();
            }
        } catch (AssertionError e) {
            kept += e.getMessage().contains("thrown = java.util.NoSuchElementException") ? 1 : 0;
        }
        if (kept != 6 || Thread.holdsLock(reader)) {
            throw new IllegalStateException("a violation at a call site must reach the handlers around it");
        }
    }

    enum Coin {
        GOOD("heads"), BAD("");

        Coin(String face) {}
    }

    static class Outer {
        private static final int MAX = 9;
        private int[] capacity = {2};

        private static boolean isInRange(int count) {
            return count <= MAX;
        }

        class Row {
            int count;

            Row(int count) {
                this.count = Math.min(count, capacity[0] + 1);
            }

            /** Without a use of the enclosing instance, javac 18 and later omit its field. */
            Outer outer() {
                return Outer.this;
            }
        }

        static class Label {
            Label(Outer outer) {}
        }
    }

    static void testNestedClasses() throws Exception {
        assertViolates("face = \"\"", Coin::values);
        new Outer().new Row(2);
        assertViolates("requires isInRange(n)", () -> new Outer().new Row(10));
        assertViolates("capacity[0] = 2", () -> new Outer().new Row(3));
        assertViolates("outer != null", () -> new Outer.Label(null));
    }

    public static void main(String[] args) throws Exception {
        testInvariants();
        testClauses();
        testInheritance();
        testTraces();
        testCallSites();
        testNestedClasses();
        System.out.println("all as expected");
    }
}
