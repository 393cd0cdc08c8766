import java.util.Enumeration;
import java.util.Vector;

public class Legacy {
    static class Account {
        private long balance;

        void add(long amount) {
            try {
                balance += amount;
            } finally {
                Thread.yield();
            }
        }
    }

    static class Savings extends Account {
        void add(long amount) {
            super.add(2 * amount);
        }
    }

    public static void main(String[] args) {
        new Savings().add(1);
        new Account().add(0);
        new Savings().add(60);
        Vector words = new Vector();
        words.add("a");
        Enumeration all = words.elements();
        all.nextElement();
    }
}
