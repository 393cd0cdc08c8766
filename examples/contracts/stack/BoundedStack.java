package demo;

/** A stack that does not validate its arguments or state. Its contract does. */
public class BoundedStack {
    private final int[] items;
    private int size;

    public BoundedStack(int capacity) {
        items = new int[capacity];
    }

    public void push(int x) {
        items[size++] = x;
    }

    public int pop() {
        return items[--size];
    }

    /** Has a bug: it drops one item too many. */
    public void clear() {
        size -= size + 1;
    }
}
