import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Prints, for each source in a directory, the offsets at which javac's parser would accept a block statement. */
public class StatementOffsets {
    public static void main(String[] args) throws Exception {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        Path root = Path.of(args[0]);
        for (Path file : Files.walk(root).filter(Files::isRegularFile).toList()) {
            JavacTask task = (JavacTask) javac.getTask(
                    null, files, null, List.of("-proc:none"), null, files.getJavaFileObjects(file));
            CompilationUnitTree unit = task.parse().iterator().next();
            SourcePositions positions = Trees.instance(task).getSourcePositions();
            SortedSet<Long> starts = new TreeSet<>();
            new TreeScanner<Void, Void>() {
                @Override
                public Void visitBlock(BlockTree block, Void unused) {
                    block.getStatements().forEach(s -> starts.add(positions.getStartPosition(unit, s)));
                    starts.add(positions.getEndPosition(unit, block) - 1);
                    return super.visitBlock(block, unused);
                }

                @Override
                public Void visitSwitch(SwitchTree tree, Void unused) {
                    addCaseOffsets(tree, tree.getCases());
                    return super.visitSwitch(tree, unused);
                }

                @Override
                public Void visitSwitchExpression(SwitchExpressionTree tree, Void unused) {
                    addCaseOffsets(tree, tree.getCases());
                    return super.visitSwitchExpression(tree, unused);
                }

                void addCaseOffsets(Tree switchTree, List<? extends CaseTree> cases) {
                    for (int i = 0; i < cases.size() && cases.get(i).getStatements() != null; i++) {
                        cases.get(i).getStatements().forEach(s -> starts.add(positions.getStartPosition(unit, s)));
                        starts.add(i + 1 < cases.size()
                                ? positions.getStartPosition(unit, cases.get(i + 1))
                                : positions.getEndPosition(unit, switchTree) - 1);
                    }
                }
            }.scan(unit, null);

            String text = Files.readString(file);
            StringBuilder line = new StringBuilder(root.relativize(file).toString().replace('\\', '/'));
            int charOffset = 0;
            int byteOffset = 0;
            for (long start : starts) {
                byteOffset += text.substring(charOffset, (int) start).getBytes(StandardCharsets.UTF_8).length;
                charOffset = (int) start;
                line.append(' ').append(byteOffset);
            }
            System.out.println(line);
        }
    }
}
