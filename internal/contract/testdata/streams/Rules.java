import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;
import java.util.zip.*;

/** Has a passing and a failing use for each rule of the set streams. */
public class Rules {
    interface Use<T> {
        void accept(T resource) throws Exception;
    }

    /** Uses resource before and after closing it. The JDK itself may throw the second time. */
    static <T extends AutoCloseable> void useTwice(T resource, Use<T> before, Use<T> after) throws Exception {
        before.accept(resource);
        resource.close();
        try {
            after.accept(resource);
        } catch (IOException | IllegalStateException e) {
            System.out.println(e);
        }
    }

    static void testUseAfterClose() throws Exception {
        useTwice(new FileOutputStream("data"), out -> out.write(1),
                out -> out.write(1)); // violates stream is closed
        useTwice(new FileInputStream("data"), in -> in.read(),
                in -> in.read()); // violates stream is closed
        useTwice(new StringReader("ab"), in -> in.read(),
                in -> in.read()); // violates reader is closed
        useTwice(new BufferedReader(new FileReader("data")), in -> in.readLine(),
                in -> in.readLine()); // violates reader is closed
        useTwice(new FileWriter("data"), out -> out.write("a b"),
                out -> out.write("a")); // violates writer is closed
        useTwice(new PrintStream(new ByteArrayOutputStream()), out -> out.println(),
                out -> out.println()); // violates silently discards
        useTwice(new PrintWriter(new StringWriter()), out -> out.println(),
                out -> out.println()); // violates silently discards
        useTwice(new RandomAccessFile("data", "r"), file -> file.seek(0),
                file -> file.seek(0)); // violates file is closed
        useTwice(FileChannel.open(Paths.get("data")), channel -> channel.read(ByteBuffer.allocate(1)),
                channel -> channel.read(ByteBuffer.allocate(1))); // violates channel is closed
        useTwice(new Scanner("a b"), in -> in.next(),
                in -> in.next()); // violates scanner is closed
        useTwice(new ZipFile("agent.jar"), zip -> zip.entries(),
                zip -> zip.entries()); // violates zip file is closed
        useTwice(new ByteArrayInputStream(new byte[2]), in -> in.read(), in -> in.read());
        useTwice(new StringWriter(), out -> out.write("a"), out -> out.write("a"));
    }

    static class CountingStream extends FilterInputStream {
        CountingStream(InputStream in) {
            super(in);
        }
    }

    static void testLeaks() throws Exception {
        Path data = Paths.get("data");
        new BufferedReader(new InputStreamReader(new FileInputStream("data"))).close();
        new CountingStream(new FileInputStream("data")).close();
        new FileInputStream("data").getChannel().close();
        try (InputStream in = Files.newInputStream(data)) {
            new BufferedInputStream(in).read();
        }
        new FileInputStream("data").read(); // violates file is never closed
        new BufferedReader(new FileReader("data")).readLine(); // violates file is never closed
        Files.newBufferedReader(data).readLine(); // violates file is never closed

        try (Stream<String> lines = Files.lines(data).filter(String::isEmpty)) {
            lines.count();
        }
        Files.list(Paths.get(".")).count(); // violates holds a file or directory open

        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 9, loopback)) {
            new Socket(loopback, server.getLocalPort()).close();
            new Socket(loopback, server.getLocalPort()); // violates socket is never closed
        }
    }

    static class CustomForm implements Serializable {
        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeInt(1);
        }
    }

    static void testFlushing() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Writer encoder = new OutputStreamWriter(bytes, "UTF-8");
        encoder.write("a");
        bytes.toByteArray(); // violates may still hold bytes
        encoder.flush();
        bytes.toByteArray();

        ByteArrayOutputStream serialized = new ByteArrayOutputStream();
        new ObjectOutputStream(serialized).writeObject(new CustomForm());
        serialized.toByteArray();

        StringWriter text = new StringWriter();
        Writer buffer = new BufferedWriter(text);
        buffer.write("a");
        text.toString(); // violates may still hold text
        buffer.close();
        text.toString();

        OutputStream gzip = new GZIPOutputStream(bytes);
        gzip.write(1);
        gzip.flush();
        bytes.toByteArray(); // violates compressed data is incomplete
        gzip.close();
        bytes.toByteArray();

        new BufferedWriter(text).write("a"); // violates buffered text is lost
        new BufferedOutputStream(bytes).write(1); // violates buffered bytes are lost
        OutputStream wrapped = new BufferedOutputStream(new ByteArrayOutputStream());
        wrapped.write(1);
        new DataOutputStream(wrapped).close();
    }

    static void testOrder() throws Exception {
        ZipOutputStream zip = new ZipOutputStream(new ByteArrayOutputStream());
        zip.putNextEntry(new ZipEntry("a"));
        zip.write(1);
        zip.closeEntry();
        new ByteArrayInputStream(new byte[1]).reset();
        try {
            zip.write(1); // violates must be written to an entry
        } catch (IOException e) {
            System.out.println(e);
        }
        try {
            new PushbackInputStream(new ByteArrayInputStream(new byte[1])).reset(); // violates mark and reset
        } catch (IOException e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        testUseAfterClose();
        testLeaks();
        testFlushing();
        testOrder();
    }
}
