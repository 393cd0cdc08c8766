package other;

/** Its contract reads what a subclass in another package cannot. */
public class Hidden {
    private static final int LIMIT = Integer.parseInt("3");
    private Node first = new Node();

    private static class Node {
        private int count;
    }

    private int count() {
        return first.count;
    }

    /** A library that the contract on Iterator is not woven into. */
    public static class Numbers implements java.util.Iterator<String> {
        public boolean hasNext() {
            return next() != null;
        }

        public String next() {
            return "1";
        }
    }

    public void increment() {
        first.count++;
    }
}
