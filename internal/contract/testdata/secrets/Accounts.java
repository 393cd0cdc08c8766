import java.net.*;
import java.util.*;
import javax.crypto.spec.SecretKeySpec;

/** Passes "hunter2" to failing clauses in many forms. */
public class Accounts {
    static class User {
        final String dbPassword = "hunter2";

        @Override
        public String toString() {
            return dbPassword;
        }
    }

    static void logIn(String user, String password, String line) {}

    static void parsePin(String pin) {}

    static void setApiKey(String value) {}

    static void checkAll(List<String> tokens) {}

    static void store(Object value) {}

    static void setNickname(String nickname) {}

    static void countDown(int remaining) {}

    public static void main(String[] args) throws Exception {
        logIn("ada", "hunter2", "ada hunter2");
        parsePin("xhunter2");
        setApiKey("hunter2");
        checkAll(Arrays.asList("hunter2"));
        setNickname("hunter2");
        store(new User());
        store("hunter2".toCharArray());
        store(Optional.of(Collections.singletonMap("client_secret", "hunter2")));
        store(Arrays.asList("visible", new SecretKeySpec(new byte[16], "AES")));
        store(new URI("https://ada:hunter2@localhost/?page=1&access_token=hunter2"));
        store("{\"name\": \"ada\", \"passWord\": \"hunter2\"}");
        store("Bearer hunter2hunter2");
        for (int i = 0; i < 12345; i++) {
            countDown(-1);
        }
    }
}
