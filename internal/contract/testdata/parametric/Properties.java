import java.io.*;
import java.util.*;

/** One property of each kind that needs parameters or variables. */
public class Properties {
    static void testIteration() {
        List<Integer> list = new ArrayList<>(Arrays.asList(1, 2));
        List<Integer> other = new ArrayList<>();
        Iterator<Integer> iterator = list.iterator();
        other.add(0);
        iterator.hasNext();
        list.add(3);
        list.iterator().hasNext();
        iterator.hasNext(); // violates modified & O created

        Map<String, Integer> map = new HashMap<>();
        Set<String> keys = map.keySet();
        map.put("a", 1);
        Iterator<String> keyIterator = keys.iterator();
        map.put("a", 2);
        keyIterator.hasNext();
        map.put("b", 2);
        keyIterator.hasNext(); // violates O viewed
    }

    static void testLock() {
        List<Integer> list = Collections.synchronizedList(Arrays.asList(1, 2));
        Iterator<Integer> iterator = list.iterator();
        synchronized (list) {
            iterator.next();
        }
        iterator.next(); // violates holdsLock
        Arrays.asList(1).iterator().next();
    }

    static void testFlush() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        OutputStream wrapper = new BufferedOutputStream(bytes);
        wrapper.write(1);
        bytes.toByteArray(); // violates flushed
        wrapper.flush();
        bytes.toByteArray();
    }

    static void testSortedArray() {
        int[] sorted = {2, 1};
        Arrays.sort(sorted);
        Arrays.binarySearch(sorted, 1);
        Arrays.binarySearch(new int[] {2, 1}, 1); // violates O sorted
    }

    static void testOneThread() throws Exception {
        StringWriter text = new StringWriter();
        text.append('a');
        text.append('b');
        Thread other = new Thread(() -> {
            new StringWriter().append('c');
            text.append('d'); // violates owner
        });
        other.start();
        other.join();
    }

    public static void main(String[] args) throws Exception {
        testIteration();
        testLock();
        testFlush();
        testSortedArray();
        testOneThread();

        // The traces would exceed the heap if they were retained, and take quadratic time if they were all visited.
        List<Integer> longLived = new LinkedList<>();
        for (int i = 0; i < 1000000; i++) {
            longLived.iterator().hasNext();
            longLived.add(i);
            longLived.clear();
        }
    }
}
