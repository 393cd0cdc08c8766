import java.io.PrintStream;

/** Statements that fail in a shutdown hook, under a lock, during logging, and on stack overflow. */
public class EdgeCases {
    static boolean recurse() {
        //VERIFY recurse()
        return true;
    }

    static synchronized void checkUnderLock(boolean condition) {
        //VERIFY condition
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "in-hook":
                Runtime.getRuntime().addShutdownHook(new Thread(() -> checkUnderLock(false)));
                break;
            case "holding-hook-lock":
                Runtime.getRuntime().addShutdownHook(new Thread(() -> checkUnderLock(true)));
                checkUnderLock(false);
                break;
            case "reentrant":
                System.setErr(new PrintStream(System.err, true) {
                    @Override
                    public void println(String line) {
                        //VERIFY line.isEmpty()
                        super.println(line);
                    }
                });
                checkUnderLock(false);
                break;
            default:
                recurse();
                checkUnderLock(false);
        }
    }
}
