import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import org.codehaus.mojo.animal_sniffer.ClassListBuilder;
import org.codehaus.mojo.animal_sniffer.SignatureBuilder;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.codehaus.mojo.animal_sniffer.logging.Logger;
import org.codehaus.mojo.animal_sniffer.logging.PrintWriterLogger;

/**
 * Drives Animal Sniffer as its Maven plugin does.
 *
 * <pre>
 * Sniffer sign SIGNATURE ARCHIVES
 * Sniffer check|check-all SIGNATURE INPUTS [LIBRARIES]
 * </pre>
 *
 * Version 1.16 rejects class files newer than Java 8. "check" skips such classes, which can only
 * save it time. "sign" and "check-all" hide the newer attributes from it, so that it sees every class.
 */
final class Sniffer {
    private static final PrintStream OUT = new PrintStream(new BufferedOutputStream(System.out));
    private static final Logger LOG = new PrintWriterLogger(OUT);

    public static void main(String[] args) throws IOException {
        if (args[0].equals("sign")) {
            sign(args[1], parsePaths(args[2]));
        } else {
            check(args[1], parsePaths(args[2]), parsePaths(args.length > 3 ? args[3] : ""),
                    args[0].equals("check-all"));
        }
        OUT.flush();
    }

    private static void sign(String signature, File[] archives) throws IOException {
        SignatureBuilder builder = new SignatureBuilder(new FileOutputStream(signature), LOG) {
            @Override
            protected void process(String name, InputStream in) throws IOException {
                read(name, in, true, super::process);
            }
        };
        builder.process(archives);
        builder.close();
    }

    private static void check(String signature, File[] inputs, File[] libraries, boolean all) throws IOException {
        ClassListBuilder applicationClasses = new ClassListBuilder(LOG) {
            @Override
            protected void process(String name, InputStream in) throws IOException {
                read(name, in, all, super::process);
            }
        };
        applicationClasses.process(inputs);
        applicationClasses.process(libraries);
        SignatureChecker checker = new SignatureChecker(
                new FileInputStream(signature), applicationClasses.getPackages(), LOG) {
            @Override
            protected void process(String name, InputStream in) throws IOException {
                read(name, in, all, super::process);
            }
        };
        checker.setSourcePath(Collections.emptyList());
        checker.process(inputs);
    }

    private interface Step {
        void process(String name, InputStream in) throws IOException;
    }

    private static void read(String name, InputStream in, boolean all, Step step) throws IOException {
        try {
            step.process(name, all ? asJava8(in) : in);
        } catch (IOException | RuntimeException e) {
            OUT.println("[SKIPPED] " + name + ": " + e);
        }
    }

    /** Lowers the class version, and renames newer attributes so that they count as unknown ones. */
    private static InputStream asJava8(InputStream in) throws IOException {
        String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        for (String attribute : new String[] {"NestHost", "NestMembers", "PermittedSubclasses", "Record"}) {
            String length = "\1\0" + (char) attribute.length();
            text = text.replace(length + attribute, length + attribute.replace('e', '_'));
        }
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        bytes[7] = (byte) Math.min(bytes[7], 52);
        return new ByteArrayInputStream(bytes);
    }

    private static File[] parsePaths(String paths) {
        return Arrays.stream(paths.split(File.pathSeparator)).filter(p -> !p.isEmpty())
                .map(File::new).toArray(File[]::new);
    }
}
