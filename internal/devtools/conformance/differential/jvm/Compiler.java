import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Compiles, in memory, as much of a generated program as is valid. A line that javac rejects is
 * dropped if it is marked as optional; otherwise its whole file is.
 */
final class Compiler {
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager platform = javac.getStandardFileManager(null, null, null);

    /** Class files by internal name. */
    static final class Output {
        final Map<String, byte[]> library = new TreeMap<>();
        final Map<String, byte[]> app = new TreeMap<>();
    }

    /** Compiles the files of an archive for the release that its first line gives. */
    Output compile(String txtar) {
        String[] parts = txtar.split("\n-- ");
        String release = parts[0];
        List<Source> sources = new ArrayList<>();
        for (String file : Arrays.asList(parts).subList(1, parts.length)) {
            String[] nameAndText = file.split(" --\n", 2);
            sources.add(new Source(nameAndText[0], nameAndText[1].split("\n")));
        }
        List<String> options = Arrays.asList(
                "-source", release, "-target", release, "-proc:none", "-Xlint:none", "-Xmaxerrs", "9999");
        while (true) {
            Output output = new Output();
            DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
            if (javac.getTask(null, newFileManager(output), problems, options, null, sources).call()) {
                return output;
            }
            boolean dropped = false;
            for (Diagnostic<? extends JavaFileObject> problem : problems.getDiagnostics()) {
                if (problem.getKind() == Diagnostic.Kind.ERROR) {
                    Source source = (Source) problem.getSource();
                    if (!source.dropLine((int) problem.getLineNumber())) {
                        sources.remove(source);
                    }
                    dropped = true;
                }
            }
            if (!dropped) {
                throw new IllegalStateException("javac failed without reporting an error");
            }
        }
    }

    private JavaFileManager newFileManager(Output output) {
        return new ForwardingJavaFileManager<JavaFileManager>(platform) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject source) {
                Map<String, byte[]> tree = source.getName().startsWith("/app/") ? output.app : output.library;
                return new SimpleJavaFileObject(URI.create("memory:/" + name), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                tree.put(name.replace('.', '/'), toByteArray());
                            }
                        };
                    }
                };
            }
        };
    }

    private static final class Source extends SimpleJavaFileObject {
        private static final String OPTIONAL = "// optional";
        private final String[] lines;

        Source(String name, String[] lines) {
            super(URI.create("memory:/" + name), Kind.SOURCE);
            this.lines = lines;
        }

        boolean dropLine(int number) {
            if (!lines[number - 1].endsWith(OPTIONAL)) {
                return false;
            }
            lines[number - 1] = OPTIONAL;
            return true;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return String.join("\n", lines);
        }
    }
}
