package demo;

/** Its methods call other methods, and its inherited contracts read private fields of the superclass. */
public class Subclass extends BoundedStack {
    public Subclass(int capacity) {
        super(capacity);
    }

    @Override
    public void push(int x) {
        super.push(x);
    }

    @Override
    public int pop() {
        return super.pop();
    }
}
