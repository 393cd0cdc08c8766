import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collection;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Compiles programs, changes their libraries and runs them, as its standard input asks.
 *
 * <p>A request is a line "SEED VARIANTS DIRECTORY", where the directory holds program.txtar. The response
 * is an empty line, once the directory also has app.jar and, for each variant N, lib-N.jar and the
 * record of its run, jvm-N.tsv.
 */
final class OracleServer {
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        Compiler compiler = new Compiler();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            String[] request = line.split(" ", 3);
            // Random gives similar first values for neighbouring seeds.
            Random random = new Random(new SplittableRandom(Long.parseLong(request[0])).nextLong());
            runVariants(compiler, random, Integer.parseInt(request[1]), Paths.get(request[2]));
            System.out.println();
        }
    }

    private static void runVariants(Compiler compiler, Random random, int variants, Path directory)
            throws IOException, ReflectiveOperationException {
        byte[] source = Files.readAllBytes(directory.resolve("program.txtar"));
        Compiler.Output program = compiler.compile(new String(source, StandardCharsets.UTF_8));
        writeJar(directory.resolve("app.jar"), serialize(parse(program.app.values())));
        for (int variant = 0; variant < variants; variant++) {
            Map<String, ClassNode> app = parse(program.app.values());
            Map<String, ClassNode> library = parse(program.library.values());
            try (PrintWriter record = new PrintWriter(directory.resolve("jvm-" + variant + ".tsv").toFile(), "UTF-8")) {
                for (String change : new Mutator(random, library, app).apply()) {
                    record.println("change\t" + change);
                }
                writeJar(directory.resolve("lib-" + variant + ".jar"), serialize(library));
                new Execution(app, library, record).runProgram();
            }
        }
    }

    private static Map<String, ClassNode> parse(Collection<byte[]> files) {
        Map<String, ClassNode> classes = new TreeMap<>();
        for (byte[] file : files) {
            ClassNode node = new ClassNode();
            new ClassReader(file).accept(node, 0);
            separateBridges(node);
            classes.put(node.name, node);
        }
        return classes;
    }

    /** Gives each bridge method its own line. javac puts all on one line, where their failures would be confused. */
    private static void separateBridges(ClassNode c) {
        int line = 1000;
        for (MethodNode m : c.methods) {
            for (AbstractInsnNode instruction : m.instructions.toArray()) {
                if (instruction instanceof LineNumberNode && Mutator.hasAny(m.access, Opcodes.ACC_BRIDGE)) {
                    ((LineNumberNode) instruction).line = line++;
                }
            }
        }
    }

    static Map<String, byte[]> serialize(Map<String, ClassNode> classes) {
        Map<String, byte[]> files = new TreeMap<>();
        classes.forEach((name, node) -> {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            node.accept(writer);
            files.put(name, writer.toByteArray());
        });
        return files;
    }

    private static void writeJar(Path path, Map<String, byte[]> files) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(path)))) {
            jar.setLevel(0);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                jar.putNextEntry(new ZipEntry(file.getKey() + ".class"));
                jar.write(file.getValue());
            }
        }
    }
}
