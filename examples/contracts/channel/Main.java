package demo;

/** Follows the protocol, or violates it if the argument is "closed", "twice" or "leak". */
public class Main {
    public static void main(String[] args) {
        String scenario = String.join(" ", args);
        Channel channel = new Channel();
        channel.open("data");
        channel.acquire();
        if (scenario.equals("twice")) {
            channel.acquire();
        }
        System.out.println("read " + channel.read());
        if (!scenario.equals("leak")) {
            channel.release();
        }
        channel.close();
        if (scenario.equals("closed")) {
            channel.read();
        }
    }
}
