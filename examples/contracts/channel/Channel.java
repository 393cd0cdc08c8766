package demo;

/** A resource that does not track its own state. Its contract's monitor does. */
public class Channel {
    public void open(String name) {}

    public int read() {
        return 42;
    }

    public void close() {}

    public void acquire() {}

    public void release() {}
}
