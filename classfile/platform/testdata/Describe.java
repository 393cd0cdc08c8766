import java.io.*;
import java.lang.invoke.MethodType;
import java.lang.reflect.*;
import java.util.*;

/** Prints, for each class named on standard input, one line that describes it as this JVM loads it. */
public class Describe extends ClassLoader {
    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String name; (name = in.readLine()) != null; ) {
            System.out.println(String.join(" ", describeClass(name)));
        }
    }

    static List<String> describeClass(String name) throws Exception {
        Class<?> c;
        try {
            c = Class.forName(name.replace('/', '.'), false, getSystemClassLoader());
        } catch (ClassNotFoundException e) {
            return Arrays.asList("absent");
        }
        List<String> facts = new ArrayList<>();
        facts.add(isAccessible(name) ? "accessible" : "inaccessible");
        facts.add(c.isInterface() ? "interface" : "extends:" + getInternalName(c.getSuperclass()));
        for (Class<?> type : c.getInterfaces()) {
            facts.add("implements:" + getInternalName(type));
        }
        for (Field f : c.getDeclaredFields()) {
            facts.add(formatMember(f, f.getName(), getDescriptor(f.getType()).substring(2)));
        }
        for (Constructor<?> m : c.getDeclaredConstructors()) {
            facts.add(formatMember(m, "<init>", getDescriptor(void.class, m.getParameterTypes())));
        }
        for (Method m : c.getDeclaredMethods()) {
            facts.add(formatMember(m, m.getName(), getDescriptor(m.getReturnType(), m.getParameterTypes())));
        }
        return facts;
    }

    static String getInternalName(Class<?> c) {
        return c == null ? "" : c.getName().replace('.', '/');
    }

    static String getDescriptor(Class<?> returnType, Class<?>... parameterTypes) {
        return MethodType.methodType(returnType, parameterTypes).toMethodDescriptorString();
    }

    static String formatMember(Member m, String name, String descriptor) {
        int ignored = Modifier.SYNCHRONIZED | Modifier.STRICT | 0x1000 /* synthetic */;
        return name + ":" + descriptor + ":" + (m.getModifiers() & ~ignored);
    }

    /** Defines a class in the unnamed module that loads the class literal, and reports whether it resolves. */
    static boolean isAccessible(String name) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xCAFEBABE);
        out.writeInt(52);
        out.writeShort(10);
        for (String text : new String[] {"Probe", "java/lang/Object", name, "<clinit>", "()V", "Code"}) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        for (int text = 1; text <= 3; text++) { // the classes 7 to 9
            out.writeByte(7);
            out.writeShort(text);
        }
        int[] header = {Modifier.PUBLIC, 7, 8, 0, 0, 1};
        int[] method = {Modifier.STATIC, 4, 5, 1, 6, 0, 16, 1, 0, 0, 4};
        int[] rest = {0x1209 /* ldc 9 */, 0x57B1 /* pop, return */, 0, 0, 0};
        for (int[] part : new int[][] {header, method, rest}) {
            for (int word : part) {
                out.writeShort(word);
            }
        }
        Describe loader = new Describe();
        loader.defineClass("Probe", bytes.toByteArray(), 0, bytes.size());
        try {
            Class.forName("Probe", true, loader);
            return true;
        } catch (IllegalAccessError e) {
            return false;
        }
    }
}
