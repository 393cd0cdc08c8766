import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** Prints what a program can observe of itself, which weaving must preserve. */
public class Unchanged implements Serializable {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.METHOD, ElementType.PARAMETER, ElementType.TYPE_USE})
    @interface Mark {}

    final String name;

    Unchanged(boolean flag) {
        this(new String(flag ? "a" : "b"));
    }

    Unchanged(String name) {
        this.name = name;
    }

    @Mark
    public synchronized int work(@Mark int n) {
        System.out.println(Thread.holdsLock(this) + " " + Arrays.toString(new Throwable().getStackTrace()));
        try {
            @Mark Object text = (@Mark Object) new @Mark String(n > 0 ? "x" : "y");
            switch (n) {
                case 0: return 1 / n;
                case 1: return text.hashCode();
                case 2: return 2;
                default: break;
            }
            switch (n) {
                case 1000: return 3;
                default: throw new IllegalStateException();
            }
        } catch (@Mark ArithmeticException e) {
            return -1;
        } finally {
            System.out.println("finally");
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(ObjectStreamClass.lookup(Unchanged.class).getSerialVersionUID());
        Method work = Unchanged.class.getMethod("work", int.class);
        System.out.println(work + Arrays.toString(work.getAnnotations())
                + Arrays.deepToString(work.getParameterAnnotations()));
        System.out.println(Unchanged.class.getMethods().length + Arrays.toString(Unchanged.class.getDeclaredFields()));
        Iterator<String> empty = args.length > 0 ? null : Arrays.asList(args).iterator();
        Deque<String> nothing = null;
        for (int n : new int[] {0, 1, 2, 1000, 5, 6, 7}) {
            try {
                System.out.println(n == 6 ? nothing.pop()
                        : n == 7 && !empty.hasNext() ? empty.next() : new Unchanged(true).work(n));
            } catch (RuntimeException e) {
                e.printStackTrace(System.out);
            }
        }
    }
}
