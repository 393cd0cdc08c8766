package demo;

/** Uses the stack correctly, or violates its contract if the argument is "overflow" or "clear". */
public class Main {
    public static void main(String[] args) {
        String scenario = String.join(" ", args);
        BoundedStack stack = new BoundedStack(2);
        stack.push(1);
        stack.push(2);
        if (scenario.equals("overflow")) {
            stack.push(3);
        }
        System.out.println("popped " + stack.pop());
        if (scenario.equals("clear")) {
            stack.clear();
        }
    }
}
