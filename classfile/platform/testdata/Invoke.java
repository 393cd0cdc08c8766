import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Scanner;

/** Reads "class name descriptor" lines, calls each method with zero arguments, and prints what it throws. */
public class Invoke {
    public static void main(String[] args) throws Exception {
        Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
        for (Scanner in = new Scanner(System.in); in.hasNext();) {
            Class<?> owner = Class.forName(in.next().replace('/', '.'));
            String name = in.next();
            Class<?>[] types = MethodType.fromMethodDescriptorString(in.next(), null).parameterArray();
            Object[] arguments = new Object[types.length];
            for (int i = 0; i < types.length; i++) {
                arguments[i] = Array.get(Array.newInstance(types[i], 1), 0);
            }
            try {
                if (name.equals("<init>")) {
                    owner.getConstructor(types).newInstance(arguments);
                } else {
                    Method method = owner.getMethod(name, types);
                    boolean isStatic = Modifier.isStatic(method.getModifiers());
                    method.invoke(isStatic ? null : unsafe.allocateInstance(owner), arguments);
                }
                System.out.println("nothing");
            } catch (InvocationTargetException e) {
                System.out.println(e.getCause().getClass().getName());
            }
        }
    }
}
