import java.io.*;
import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.*;

/** Reaches methods of the JDK in ways that only the agent can check. */
public class Callers {
    public static boolean isAllowed(File file) {
        return !file.getName().equals("denied");
    }

    public static void main(String[] args) throws Throwable {
        File denied = new File("denied");
        new FileWriter("allowed").close();
        new FileOutputStream(denied).close(); // violates isAllowed
        new FileWriter(denied).close(); // violates isAllowed
        FileOutputStream.class.getConstructor(File.class).newInstance(denied).close(); // violates isAllowed
        MethodHandle constructor = MethodHandles.lookup()
                .findConstructor(FileOutputStream.class, MethodType.methodType(void.class, File.class));
        ((Closeable) constructor.invoke(denied)).close(); // violates isAllowed

        // An interface's contract, in an implementation that was loaded before the agent and in one that was not.
        new ArrayList<String>().add("banned"); // violates banned
        Collections.addAll(new ArrayList<String>(), "banned"); // violates banned
        Collections.addAll(new LinkedTransferQueue<String>(), "banned"); // violates banned
        System.class.getMethod("getenv", String.class).invoke(null, "BANNED"); // violates BANNED

        // An inherited method, and a method that the runtime itself uses.
        Stack.class.getMethod("setSize", int.class).invoke(new Stack<String>(), 7); // violates size != 7
        Vector.class.getMethod("setSize", int.class).invoke(new Vector<String>(), 7);
        Map.class.getMethod("get", Object.class).invoke(new ConcurrentHashMap<>(), "banned"); // violates banned

        // The JDK's calls are events of a protocol.
        StringReader reader = new StringReader("text");
        new BufferedReader(reader).close();
        try {
            reader.read(); // violates !O closed
        } catch (IOException e) {
            System.out.println(e);
        }
        new FileReader("allowed").close();
        new FileReader("allowed"); // violates F closed
    }
}
