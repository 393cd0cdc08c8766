public class Reports {
    static class Base {
        int identity(int x) {
            return x;
        }
    }

    static class Plain extends Base {
        @Override
        int identity(int x) {
            return super.identity(x);
        }
    }

    static class Wrapper extends Base {
        @Override
        int identity(int x) {
            return new Base().identity(x);
        }
    }

    static void recurseForever() {
        recurseForever();
    }

    static void requirePositive(int x) {}

    public static void main(String[] args) {
        if (args[0].equals("super")) {
            for (Base base : new Base[] {new Plain(), new Wrapper()}) {
                base.identity(0);
            }
            Base plain = new Plain();
            for (int i = 0; i < 2; i++) {
                plain.identity(0);
            }
            return;
        }
        try {
            if (args[0].equals("recurseForever")) {
                recurseForever();
            }
        } catch (StackOverflowError e) {
            // Reporting must still work after the overflow.
        }
        requirePositive(-1);
        System.out.println(new Throwable().getStackTrace()[0]);
    }
}
