import java.util.*;

/** Has a passing and a failing use for each rule of the set collections. */
public class Rules {
    interface Action {
        void run() throws Exception;
    }

    /** Runs action, for which the JDK itself may throw. */
    static void attempt(Action action) throws Exception {
        try {
            action.run();
        } catch (RuntimeException e) {
            System.out.println(e);
        }
    }

    static List<Integer> newList() {
        return new ArrayList<>(Arrays.asList(1, 2, 3));
    }

    static void testIterators() throws Exception {
        newList().iterator().next();
        attempt(() -> new ArrayList<>().iterator().next()); // violates no next element
        newList().listIterator(1).previous();
        attempt(() -> newList().listIterator().previous()); // violates no previous element
        Collections.enumeration(newList()).nextElement();
        attempt(() -> new Vector<>().elements().nextElement()); // violates no more elements
        new StringTokenizer("a").nextToken();
        attempt(() -> new StringTokenizer("").nextToken()); // violates no more tokens

        ListIterator<Integer> iterator = newList().listIterator();
        attempt(() -> iterator.remove()); // violates need a call of next
        iterator.next();
        iterator.set(0);
        iterator.remove();
        attempt(() -> iterator.remove()); // violates need a call of next
        iterator.next();
        iterator.add(0);
        attempt(() -> iterator.set(0)); // violates need a call of next
    }

    static void testModification() throws Exception {
        List<Integer> list = newList();
        for (Integer value : list) {
            list.set(0, value);
            list.remove(Integer.valueOf(9));
        }
        for (Iterator<Integer> iterator = list.iterator(); iterator.hasNext(); ) {
            iterator.next();
            iterator.remove();
        }
        list.addAll(newList());
        for (Integer value : list) { // violates collection was modified
            if (value == 2) {
                list.remove(value); // the JDK silently skips the last element
            }
        }
        Deque<Integer> deque = new ArrayDeque<>(list);
        Iterator<Integer> dequeIterator = deque.iterator();
        deque.push(0);
        dequeIterator.hasNext(); // violates collection was modified
        List<Integer> concurrent = new java.util.concurrent.CopyOnWriteArrayList<>(list);
        for (Integer value : concurrent) {
            concurrent.add(value);
        }

        Map<String, Integer> map = new HashMap<>(Collections.singletonMap("a", null));
        for (String key : map.keySet()) {
            map.put(key, 1);
        }
        for (Integer value : map.values()) { // violates during the iteration over its view
            map.put("b", value);
        }

        List<Integer> sublist = list.subList(0, 1);
        sublist.add(0);
        sublist.get(0);
        list.add(0);
        attempt(() -> sublist.get(0)); // violates after this sublist

        map.computeIfAbsent("c", key -> map.get("a"));
        map.put("d", 0);
        attempt(() -> map.computeIfAbsent("e", key -> map.put("f", 0))); // violates function of computeIfAbsent
    }

    static void testSynchronizedViews() {
        List<Integer> list = Collections.synchronizedList(newList());
        synchronized (list) {
            list.iterator().next();
        }
        list.iterator().next(); // violates needs its lock
        Map<Integer, Integer> map = Collections.synchronizedMap(new TreeMap<>(Collections.singletonMap(1, 1)));
        Set<Integer> keys = map.keySet();
        synchronized (map) {
            keys.iterator().next();
        }
        synchronized (keys) {
            keys.iterator().next(); // violates needs its lock
        }
    }

    static void testMutatedKeys() {
        List<Integer> key = newList();
        Map<Object, String> map = new HashMap<>();
        Set<Object> set = new HashSet<>();
        map.put(key, "");
        set.add(key);
        map.get(key);
        set.contains(key);
        key.add(4);
        map.get(key); // violates key's hash code
        set.contains(key); // violates element's hash code
        map.clear();
        set.clear();
        map.get(key);
        set.contains(key);
    }

    static void testArguments() throws Exception {
        Set<Object> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.add("");
        set.add(set); // violates set must not contain itself
        Set<Object> hashed = new HashSet<>();
        hashed.add(hashed); // violates set must not contain itself
        Map<Object, Boolean> map = new IdentityHashMap<>();
        map.put("", true);
        map.put(map, true); // violates itself as a key
        attempt(() -> Collections.newSetFromMap(map)); // violates needs an empty map
        List<Integer> list = newList();
        list.addAll(newList());
        list.addAll(list); // violates to itself

        Comparator<Object> comparator = (a, b) -> 0;
        new TreeSet<>(comparator).add(new Object());
        attempt(() -> new TreeSet<>().add(new Object())); // violates element must be Comparable
        new TreeMap<>().put("", "");
        attempt(() -> new TreeMap<>().put(new Object(), "")); // violates key must be Comparable
        new PriorityQueue<>().offer("");
        attempt(() -> new PriorityQueue<>().offer(new Object())); // violates element must be Comparable

        Arrays.binarySearch(new int[] {1, 2}, 1);
        Arrays.binarySearch(new int[] {2, 1}, 1); // violates sorted array
        Arrays.binarySearch(new String[] {"a", "b"}, "a");
        Arrays.binarySearch(new String[] {"b", "a"}, "a"); // violates sorted array
        Collections.binarySearch(newList(), 1);
        Collections.binarySearch(list, 1); // violates sorted list
    }

    public static void main(String[] args) throws Exception {
        testIterators();
        testModification();
        testSynchronizedViews();
        testMutatedKeys();
        testArguments();
    }
}
