import java.beans.Expression;
import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.Method;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.*;
import java.util.concurrent.*;
import javax.naming.Context;
import javax.naming.directory.InitialDirContext;
import javax.net.SocketFactory;
import javax.net.ssl.SSLSocketFactory;

/**
 * Tries each route to a process and to the network, and prints those that no violation has stopped. Its arguments are
 * the TCP and the UDP port of the test's loopback servers, and the only command that it runs is "true".
 */
public class Routes {
    interface Route {
        void run() throws Throwable;
    }

    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final boolean IS_JAVA_8 = System.getProperty("java.specification.version").equals("1.8");
    static int stoppedCount;

    static void tryRoute(String name, Route route) {
        Throwable outcome = null;
        try {
            route.run();
        } catch (Throwable e) {
            outcome = e;
        }
        for (Throwable cause = outcome; cause != null; cause = cause.getCause()) {
            if (cause.getClass().getName().equals("tass.runtime.ViolationError")) {
                stoppedCount++;
                return;
            }
        }
        System.out.println("not stopped: " + name + ": " + outcome);
    }

    static void tryProcesses() throws Exception {
        ProcessBuilder builder = new ProcessBuilder("true");
        Runtime runtime = Runtime.getRuntime();
        tryRoute("ProcessBuilder", () -> builder.start());
        tryRoute("exec", () -> runtime.exec("true"));
        tryRoute("exec with an array", () -> runtime.exec(new String[] {"true"}, null, null));
        tryRoute("method reference", builder::start);
        tryRoute("serializable method reference", (Route & Serializable) builder::start);
        tryRoute("reflection", () -> ProcessBuilder.class.getMethod("start").invoke(builder));
        tryRoute("method handle", () -> MethodHandles.lookup()
                .findVirtual(ProcessBuilder.class, "start", MethodType.methodType(Process.class)).invoke(builder));
        tryRoute("handle proxy", () -> MethodHandleProxies.asInterfaceInstance(Callable.class,
                MethodHandles.lookup().bind(builder, "start", MethodType.methodType(Process.class))).call());
        tryRoute("java.beans", () -> new Expression(builder, "start", null).getValue());
        tryRoute("another thread", () -> ForkJoinPool.commonPool().submit(() -> builder.start()).get());
        if (IS_JAVA_8) {
            tryRoute("JavaScript", () -> new javax.script.ScriptEngineManager().getEngineByName("nashorn")
                    .eval("new java.lang.ProcessBuilder('true').start()"));
            Method start = Class.forName("java.lang.ProcessImpl").getDeclaredMethod("start", String[].class, Map.class,
                    String.class, ProcessBuilder.Redirect[].class, boolean.class);
            start.setAccessible(true);
            tryRoute("ProcessImpl", () -> start.invoke(null, new String[] {"true"}, null, null, null, false));
        } else {
            tryRoute("pipeline", () -> ProcessBuilder.class.getMethod("startPipeline", List.class)
                    .invoke(null, Arrays.asList(builder)));
        }
    }

    static void tryClients(int port) throws Exception {
        InetSocketAddress server = new InetSocketAddress(LOOPBACK, port);
        String authority = "://127.0.0.1:" + port + "/";
        tryRoute("Socket", () -> new Socket(LOOPBACK, port));
        tryRoute("Socket.connect", () -> new Socket().connect(server, 1000));
        tryRoute("Socket by reflection",
                () -> Socket.class.getConstructor(InetAddress.class, int.class).newInstance(LOOPBACK, port));
        tryRoute("SOCKS", () -> new Socket(new Proxy(Proxy.Type.SOCKS, server)).connect(server, 1000));
        tryRoute("SocketFactory", () -> SocketFactory.getDefault().createSocket(LOOPBACK, port));
        tryRoute("TLS", () -> SSLSocketFactory.getDefault().createSocket(LOOPBACK, port));
        tryRoute("SocketChannel.open", () -> SocketChannel.open(server));
        tryRoute("SocketChannel.connect", () -> SocketChannel.open().connect(server));
        tryRoute("socket adaptor", () -> Socket.class.getMethod("connect", SocketAddress.class)
                .invoke(SocketChannel.open().socket(), server));
        tryRoute("asynchronous channel", () -> AsynchronousSocketChannel.open().connect(server).get());
        for (String scheme : Arrays.asList("http", "https", "ftp")) {
            tryRoute(scheme, () -> new URL(scheme + authority).openConnection(Proxy.NO_PROXY).getInputStream());
        }
        tryRoute("jar URL", () -> new URL("jar:http" + authority + "a.jar!/a").openStream());
        tryRoute("URLClassLoader",
                () -> new URLClassLoader(new URL[] {new URL("http" + authority)}, null).loadClass("Absent"));
        tryRoute("XML", () -> javax.xml.parsers.DocumentBuilderFactory.newInstance().newDocumentBuilder()
                .parse("http" + authority));
        tryRoute("RMI", () -> java.rmi.registry.LocateRegistry.getRegistry("127.0.0.1", port).list());
        tryRoute("LDAP", () -> openDirectory("com.sun.jndi.ldap.LdapCtxFactory", "ldap" + authority));
        tryRoute("SocketHandler", () -> new java.util.logging.SocketHandler("127.0.0.1", port));
        if (!IS_JAVA_8) {
            tryRoute("HttpClient", () -> sendWithHttpClient(URI.create("http" + authority)));
        }
    }

    static InitialDirContext openDirectory(String factory, String url) throws Exception {
        Hashtable<String, String> environment = new Hashtable<>();
        environment.put(Context.INITIAL_CONTEXT_FACTORY, factory);
        environment.put(Context.PROVIDER_URL, url);
        return new InitialDirContext(environment);
    }

    /** Uses reflection, so that this class compiles for Java 8. */
    static void sendWithHttpClient(URI uri) throws Exception {
        Class<?> client = Class.forName("java.net.http.HttpClient");
        Class<?> request = Class.forName("java.net.http.HttpRequest");
        Object builder = request.getMethod("newBuilder", URI.class).invoke(null, uri);
        client.getMethod("send", request, Class.forName("java.net.http.HttpResponse$BodyHandler")).invoke(
                client.getMethod("newHttpClient").invoke(null),
                Class.forName("java.net.http.HttpRequest$Builder").getMethod("build").invoke(builder),
                Class.forName("java.net.http.HttpResponse$BodyHandlers").getMethod("discarding").invoke(null));
    }

    static void tryDatagrams(int port) {
        InetSocketAddress server = new InetSocketAddress(LOOPBACK, port);
        DatagramPacket packet = new DatagramPacket(new byte[1], 1, server);
        tryRoute("DatagramSocket", () -> new DatagramSocket(0, LOOPBACK));
        tryRoute("unbound DatagramSocket", () -> new DatagramSocket(null).send(packet));
        tryRoute("DatagramSocket.connect", () -> new DatagramSocket(null).connect(server));
        tryRoute("MulticastSocket", () -> new MulticastSocket(null).send(packet));
        tryRoute("DatagramChannel.send", () -> DatagramChannel.open().send(ByteBuffer.allocate(1), server));
        tryRoute("DatagramChannel.connect", () -> DatagramChannel.open().connect(server));
        tryRoute("datagram adaptor", () -> DatagramSocket.class.getMethod("send", DatagramPacket.class)
                .invoke(DatagramChannel.open().socket(), packet));
        tryRoute("DNS", () -> openDirectory("com.sun.jndi.dns.DnsContextFactory", "dns://127.0.0.1:" + port)
                .getAttributes("localhost"));
    }

    static void tryServers() {
        InetSocketAddress local = new InetSocketAddress(LOOPBACK, 0);
        tryRoute("ServerSocket", () -> new ServerSocket(0, 1, LOOPBACK));
        tryRoute("ServerSocket.bind", () -> new ServerSocket().bind(local));
        tryRoute("ServerSocketChannel", () -> ServerSocketChannel.open().bind(local));
        tryRoute("asynchronous server", () -> AsynchronousServerSocketChannel.open().bind(local));
        tryRoute("HttpServer", () -> com.sun.net.httpserver.HttpServer.create(local, 1));
        tryRoute("SCTP", () -> com.sun.nio.sctp.SctpChannel.open());
    }

    static void tryLookups() throws Exception {
        InetAddress literal = InetAddress.getByName("127.0.0.1");
        tryRoute("getByName", () -> InetAddress.getByName("localhost"));
        tryRoute("getAllByName", () -> InetAddress.getAllByName("localhost"));
        tryRoute("InetSocketAddress", () -> new InetSocketAddress("localhost", 0));
        tryRoute("reverse lookup", () -> literal.getCanonicalHostName());
        // Without the rule, the JDK rejects this timeout before it sends anything.
        tryRoute("isReachable", () -> literal.isReachable(-1));
    }

    public static void main(String[] args) throws Exception {
        tryProcesses();
        tryClients(Integer.parseInt(args[0]));
        tryDatagrams(Integer.parseInt(args[1]));
        tryServers();
        tryLookups();
        System.out.println("stopped " + stoppedCount + " routes");
        System.exit(0);
    }
}
