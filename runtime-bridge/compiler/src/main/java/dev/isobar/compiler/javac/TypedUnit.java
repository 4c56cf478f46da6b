package dev.isobar.compiler.javac;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ErroneousTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * A file whose trees javac has typed, as far as its errors allow. It is valid only while its {@link Javac} is open.
 *
 * @param text the user's part of the file, as javac got it
 * @param offset where that part starts in the file
 * @param all the files that were compiled together
 * @param spelling spells the types in a text as the user knows them
 */
public record TypedUnit(
        JavacTask task,
        CompilationUnitTree tree,
        String text,
        int offset,
        List<CompilationUnitTree> all,
        List<Path> classPath,
        UnaryOperator<String> spelling) {

    public Trees trees() {
        return Trees.instance(task);
    }

    /** Where a tree is in {@link #text}. */
    public TextRange range(Tree part) {
        SourcePositions positions = trees().getSourcePositions();
        return new TextRange((int) positions.getStartPosition(tree, part), (int) positions.getEndPosition(tree, part))
                .moved(-offset);
    }

    /** Every tree of the file, each before its parts. */
    public List<TreePath> paths() {
        List<TreePath> paths = new ArrayList<>();
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree part, @Nullable Void unused) {
                if (part != null) {
                    paths.add(new TreePath(getCurrentPath(), part));
                }
                return super.scan(part, null);
            }

            @Override
            public @Nullable Void visitErroneous(ErroneousTree faulty, @Nullable Void unused) {
                return scan(faulty.getErrorTrees(), null);
            }
        }.scan(new TreePath(tree), null);
        return paths;
    }

    /** The smallest tree that has all of this part of {@link #text}. */
    public TreePath around(TextRange part) {
        TreePath smallest = new TreePath(tree);
        int size = Integer.MAX_VALUE;
        for (TreePath path : paths()) {
            TextRange range = range(path.getLeaf());
            if (range.start() <= part.start() && part.end() <= range.end() && range.end() - range.start() <= size) {
                smallest = path;
                size = range.end() - range.start();
            }
        }
        return smallest;
    }

    /** What a name or a declaration stands for. Empty where javac could not tell. */
    public Optional<Element> element(TreePath path) {
        return Optional.ofNullable(trees().getElement(path))
                .filter(found -> found instanceof VariableElement
                        || (found.asType() != null && found.asType().getKind() != TypeKind.ERROR));
    }
}
