package demo;

import java.util.Arrays;
import java.util.Random;

/** Sorts 1,000 random arrays and one that triggers the bug, once per second, for args[0] rounds. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        int rounds = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Random random = new Random(1);
        for (int round = 0; round < rounds; round++) {
            Thread.sleep(round == 0 ? 0 : 1000);
            for (int i = 0; i < 1000; i++) {
                Sort.sort(random.ints(20, 0, 100).toArray());
            }
            int[] balances = {2_000_000_000, 5, -2_000_000_000};
            Sort.sort(balances);
            System.out.println(Arrays.toString(balances));
        }
    }
}
