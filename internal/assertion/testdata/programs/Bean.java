import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/** Exercises the JMX bean, and prints its attributes to standard error, interleaved with the log. */
public class Bean {
    static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

    static void checkPositive(int n) {
        //VERIFY 10 / n > 0
    }

    static ObjectName getBeanName() throws JMException {
        return new ObjectName("tass:type=Verify");
    }

    static void setAttribute(String attribute, String value) throws JMException {
        SERVER.setAttribute(getBeanName(), new Attribute(attribute, value));
        System.err.println(attribute + " is " + SERVER.getAttribute(getBeanName(), attribute));
    }

    static void printCounts() throws JMException {
        for (CompositeData row : (CompositeData[]) SERVER.getAttribute(getBeanName(), "Statements")) {
            if (row.get("file").equals("Bean.java")) {
                System.err.println(row.get("expression") + ": "
                        + row.get("true") + " " + row.get("false") + " " + row.get("threw"));
            }
        }
    }

    public static void main(String[] args) throws Exception {
        checkPositive(1);
        setAttribute("Log", "Both");
        checkPositive(1);
        setAttribute("Stack", "false");
        checkPositive(-1);
        setAttribute("Log", "nothing");
        checkPositive(0);
        printCounts();
        try {
            setAttribute("Log", "all");
        } catch (JMRuntimeException e) {
            System.err.println(e.getCause().getMessage());
        }
        try {
            SERVER.invoke(getBeanName(), "openPanel", null, null);
        } catch (JMRuntimeException e) {
            System.err.println(e.getCause().getMessage());
        }

        // More threads than a counter has cells, twice, so that cells are both contended and reassigned.
        SERVER.invoke(getBeanName(), "resetCounts", null, null);
        for (int round = 0; round < 2; round++) {
            List<Thread> threads = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                threads.add(new Thread(() -> {
                    for (int n = 0; n < 50_000; n++) {
                        checkPositive(1);
                        if (n % 10_000 == 0) {
                            Thread.yield();
                        }
                    }
                }));
            }
            threads.forEach(Thread::start);
            for (Thread thread : threads) {
                thread.join();
            }
        }
        printCounts();
    }
}
