package demo;

import com.google.java.contract.Ensures;
import com.google.java.contract.Invariant;
import com.google.java.contract.Requires;

/** The example's stack, with the same contracts as Cofoja takes them. */
@Invariant("0 <= size && size <= items.length")
public class BoundedStack {
    private final int[] items;
    private int size;

    public BoundedStack(int capacity) {
        items = new int[capacity];
    }

    @Requires("size < items.length")
    @Ensures({"size == old(size) + 1", "items[size - 1] == x"})
    public void push(int x) {
        items[size++] = x;
    }

    @Requires("size > 0")
    @Ensures({"size == old(size) - 1", "result == old(items[size - 1])"})
    public int pop() {
        return items[--size];
    }
}
