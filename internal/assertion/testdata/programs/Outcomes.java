public class Outcomes {
    public static void main(String[] args) {
        String nullString = null;
        //VERIFY args.length < 9
        //VERIFY args.length > 9
        //VERIFY nullString.isEmpty()
        System.out.println("completed");
    }
}
