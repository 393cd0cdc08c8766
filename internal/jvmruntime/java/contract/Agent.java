package tass.runtime;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Weaves classes as they load, by piping them through "tass contract serve". The JVM ignores the
 * exceptions of a transformer, so this one reports its own failures.
 *
 * <p>It is a retransforming transformer, and so runs after the others in any order of agents. A coverage agent such as
 * JaCoCo identifies a class by the checksum of the bytes that it receives.
 */
public final class Agent implements ClassFileTransformer, Runnable {
    /** The exit status of tass for an operational error. */
    private static final int EXIT_STATUS_ERROR = 2;
    /** The resource with the path of tass on its first line, followed by the agent's configuration. */
    private static final String CONFIG_RESOURCE = "tass/runtime/agent-order";

    /** The index of the first check class in the reply for a class. */
    private static final int FIRST_CHECK_CLASS = 3;

    private final String executable;
    private final List<byte[]> handshake = new ArrayList<>();
    private final Policy policy;
    private final AgentPlatform platform;
    /** The classes that were loaded before this agent. They are not woven, since they cannot gain methods. */
    private final Set<Class<?>> earlierClasses = new HashSet<>();

    /** Both are null while tass is not running. */
    private DataOutputStream toTass;
    private DataInputStream fromTass;

    private Agent() throws IOException, ReflectiveOperationException {
        String[] config = decodeUtf8(readAll(ClassLoader.getSystemResourceAsStream(CONFIG_RESOURCE))).split("\n", 2);
        executable = System.getProperty("tass.executable", new File(config[0]).canExecute() ? config[0] : "tass");
        handshake.add(config[1].getBytes(StandardCharsets.UTF_8));
        for (String property : Arrays.asList("java.specification.version", "java.class.path", "jdk.module.path")) {
            handshake.add(System.getProperty(property, "").getBytes(StandardCharsets.UTF_8));
        }
        byte[][] reply = startServer();
        policy = SystemProperties.parseChoice(decodeUtf8(reply[1]), Policy.values()).orOverride();
        platform = new AgentPlatform(decodeUtf8(reply[2]));
    }

    /** Starts tass, which validates the contracts before the main method runs. */
    public static void premain(String options, Instrumentation instrumentation) {
        ThreadContext context = ThreadContext.suspendChecks();
        try {
            ClauseFailure.ensureInitialized();
            new Agent().install(instrumentation);
        } catch (ReflectiveOperationException | UnmodifiableClassException | LinkageError e) {
            haltWithError("the agent cannot weave the JDK's classes (" + e + ")");
        } catch (IOException | RuntimeException e) {
            haltWithError("the agent cannot run tass, which it needs to weave classes; put it on the PATH, "
                    + "or name it with -Dtass.executable=FILE (" + e + ")");
        }
        ThreadContext.resumeChecks(context);
    }

    private void install(Instrumentation instrumentation) throws UnmodifiableClassException {
        if (platform.hasContracts() && Agent.class.getClassLoader() != null) {
            haltWithError("the JDK's classes cannot load tass.runtime; was the agent's jar renamed?");
        }
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            earlierClasses.add(loaded);
        }
        instrumentation.addTransformer(this, true);
        if (platform.hasContracts()) {
            // tass keeps running at shutdown. Restarting it under this lock would load JDK classes, and deadlock
            // with a thread that is loading one of them and waits for the lock.
            platform.retransformClasses(instrumentation);
        } else {
            Runtime.getRuntime().addShutdownHook(new Thread(this, "tass agent"));
        }
    }

    /** Starts tass, performs the handshake, and returns {error, policy, JDK types with contracts}. */
    private byte[][] startServer() throws IOException {
        Process tass = new ProcessBuilder(executable, "contract",
                "serve").redirectError(ProcessBuilder.Redirect.INHERIT).start();
        toTass = new DataOutputStream(new BufferedOutputStream(tass.getOutputStream()));
        fromTass = new DataInputStream(new BufferedInputStream(tass.getInputStream()));
        byte[][] reply = sendRequest(handshake);
        if (reply[0].length > 0) {
            Log.print(decodeUtf8(reply[0]));
            haltWithError("the contracts cannot be enforced, so the program does not run");
        }
        return reply;
    }

    /** Stops tass at shutdown, or the JVM would wait 0.3 s for it. A class that loads later restarts it. */
    @Override
    public synchronized void run() {
        try {
            toTass.close();
        } catch (IOException e) {
            // The process has already exited.
        }
        toTass = null;
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
            byte[] original) {
        ThreadContext context = ThreadContext.suspendChecks(); // the pipe's streams may have contracts
        try {
            boolean isPlatform = AgentPlatform.isPlatformClass(loader, domain);
            boolean isSkipped = isPlatform ? !platform.hasContracts() || name == null
                    : earlierClasses.contains(redefined) || name != null && isGeneratedClass(name);
            if (isSkipped || name != null && name.startsWith("tass/runtime/")) {
                return null;
            }
            return weaveOrReport(isPlatform ? null : loader, name, original);
        } finally {
            ThreadContext.resumeChecks(context);
        }
    }

    private byte[] weaveOrReport(ClassLoader loader, String name, byte[] original) {
        String failure;
        try {
            return weaveClass(loader, original);
        } catch (ClassNotFoundException e) {
            failure = "its class loader cannot load tass.runtime; was the agent's jar renamed?";
        } catch (IllegalArgumentException e) {
            failure = e.getMessage();
        } catch (IOException e) {
            failure = "tass has stopped (" + e + ")";
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            failure = e.toString();
        }
        failure = "CANNOT WEAVE " + String.valueOf(name).replace('/', '.') + ", so its contracts are not checked: "
                + failure;
        if (policy != Policy.LOG) {
            haltWithError(failure);
        }
        Log.warn(failure);
        return null;
    }

    private static boolean isGeneratedClass(String name) {
        return name.startsWith("sun/reflect/") || name.startsWith("jdk/internal/") || Mocks.isMockClass(name);
    }

    /** Returns the woven class, or null if it is unchanged. For a class of the JDK, loader is null. */
    private byte[] weaveClass(ClassLoader loader, byte[] original) throws IOException, ReflectiveOperationException {
        List<byte[]> request = new ArrayList<>();
        request.add(new byte[loader == null ? 1 : 0]);
        request.add(original);
        // The reply is {error, woven class, name of a supertype to send first}. Each field may be empty.
        // The name and class file of each new check class follow.
        byte[][] reply;
        while ((reply = sendRequest(request))[2].length > 0) {
            request.add(readAll(loader.getResourceAsStream(decodeUtf8(reply[2]) + ".class")));
        }
        if (reply[0].length > 0) {
            throw new IllegalArgumentException(decodeUtf8(reply[0]));
        }
        if (reply[1].length == 0) {
            return null;
        }
        platform.defineCheckClasses();
        Class.forName(Linker.class.getName(), false, loader);
        return reply[1];
    }

    /** Sends a request and reads the reply. A message is a field count, followed by length-prefixed fields. */
    private synchronized byte[][] sendRequest(List<byte[]> request) throws IOException {
        if (toTass == null) {
            startServer();
        }
        toTass.writeInt(request.size());
        for (byte[] field : request) {
            toTass.writeInt(field.length);
            toTass.write(field);
        }
        toTass.flush();
        byte[][] reply = new byte[fromTass.readInt()][];
        for (int i = 0; i < reply.length; i++) {
            reply[i] = new byte[fromTass.readInt()];
            fromTass.readFully(reply[i]);
        }
        // They are sent once, so another thread's class may need them as soon as this lock is released.
        for (int i = FIRST_CHECK_CLASS; i < reply.length; i += 2) {
            platform.addCheckClass(reply[i], reply[i + 1]);
        }
        return reply;
    }

    static String decodeUtf8(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** Returns an empty array if the resource is null. */
    private static byte[] readAll(InputStream resource) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream in = resource) {
            byte[] buffer = new byte[8192];
            for (int count; in != null && (count = in.read(buffer)) >= 0; ) {
                bytes.write(buffer, 0, count);
            }
        }
        return bytes.toByteArray();
    }

    /** Uses halt, since exit could deadlock on a class that is being loaded. */
    private static void haltWithError(String message) {
        Log.warn(message);
        Runtime.getRuntime().halt(EXIT_STATUS_ERROR);
    }
}
