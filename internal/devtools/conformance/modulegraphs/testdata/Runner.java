package runner;

/** Initializes each class in args, and prints what that throws. Any module may initialize any class. */
public final class Runner {
    public static void main(String[] args) throws ClassNotFoundException {
        System.out.println("started");
        for (String name : args) {
            try {
                Class.forName(name);
            } catch (ExceptionInInitializerError expected) {
                // A probe that links ends with a NullPointerException.
            } catch (Error e) {
                System.out.println(name + " " + e.getClass().getName());
            }
        }
    }
}
