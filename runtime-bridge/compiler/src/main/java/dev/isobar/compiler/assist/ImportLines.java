package dev.isobar.compiler.assist;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.isobar.compiler.assist.ClassNames.ClassName;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.compiler.javac.TypedUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes imports. An expression has none, so there a class gets its package before its name. */
final class ImportLines {
    private ImportLines() {}

    static String packageOf(TypedUnit unit) {
        return Objects.toString(unit.tree().getPackageName(), "");
    }

    /** The edit that puts an import among the others, in the order of the alphabet. */
    static TextEdit adding(TypedUnit unit, List<String> classes) {
        String end = unit.text().contains("\r\n") ? "\r\n" : "\n";
        String lines = classes.stream().map(name -> "import " + name + ";").collect(joining(end));
        List<? extends ImportTree> imports = unit.tree().getImports();
        Optional<? extends ImportTree> later = imports.stream()
                .filter(line -> !line.isStatic()
                        && line.getQualifiedIdentifier().toString().compareTo(classes.get(0)) > 0)
                .findFirst();
        if (later.isPresent()) {
            return TextEdit.insert(unit.range(later.get()).start(), lines + end);
        }
        Tree last = imports.isEmpty() ? unit.tree().getPackage() : imports.get(imports.size() - 1);
        if (last == null) {
            return TextEdit.insert(0, lines + end + end);
        }
        int after = unit.range(last).end();
        // A comment on that line stays there.
        Matcher rest = Pattern.compile("[ \\t]*//[^\\r\\n]*")
                .matcher(unit.text())
                .region(after, unit.text().length());
        return TextEdit.insert(rest.lookingAt() ? rest.end() : after, (imports.isEmpty() ? end : "") + end + lines);
    }

    /** Imports each class that the text names and javac cannot find, where one class of that name is the likeliest. */
    static Revision missing(SourceText source, TypedUnit unit, List<ClassName> known) {
        Map<String, List<TextRange>> unknown = new TreeMap<>();
        for (TreePath path : unit.paths()) {
            if (path.getLeaf() instanceof IdentifierTree name
                    && name.getName().toString().matches("\\p{Lu}.*")
                    && unit.range(name).start() >= 0
                    && unit.range(name).end() > unit.range(name).start()
                    && unit.element(path).isEmpty()) {
                unknown.computeIfAbsent(name.getName().toString(), simple -> new ArrayList<>())
                        .add(unit.range(name));
            }
        }
        List<ClassName> chosen = new ArrayList<>();
        List<String> remarks = new ArrayList<>();
        for (String simple : unknown.keySet()) {
            List<ClassName> likeliest = likeliest(simple, unit, known);
            if (likeliest.size() == 1) {
                chosen.add(likeliest.get(0));
            } else {
                remarks.add(
                        likeliest.isEmpty()
                                ? "There is no class " + simple + "."
                                : likeliest.stream()
                                        .map(ClassName::qualified)
                                        .collect(joining(
                                                " or ", simple + " can be ", ". Complete the name to choose.")));
            }
        }
        List<TextEdit> edits = source instanceof SourceText.OfExpression
                ? chosen.stream()
                        .flatMap(name -> unknown.getOrDefault(name.simple(), List.of()).stream()
                                .flatMap(range -> range.follow(unit.text(), source.text()).stream())
                                .map(range -> TextEdit.insert(range.start(), name.packageName() + ".")))
                        .toList()
                : chosen.stream()
                        .map(ClassName::qualified)
                        .sorted()
                        .collect(groupingBy(name -> adding(unit, List.of(name)).start()))
                        .values()
                        .stream()
                        .map(neighbours -> adding(unit, neighbours))
                        .toList();
        return new Revision(
                edits.stream()
                        .distinct()
                        .sorted(Comparator.comparingInt(TextEdit::start))
                        .toList(),
                unknown.isEmpty() ? "No import is missing." : String.join("\n", remarks));
    }

    private static List<ClassName> likeliest(String simple, TypedUnit unit, List<ClassName> known) {
        List<ClassName> namesakes = known.stream()
                .filter(name ->
                        name.simple().equals(simple) && !name.packageName().isEmpty() && name.isUsableIn(unit))
                .distinct()
                .toList();
        int best = namesakes.stream().mapToInt(ClassName::rank).min().orElse(0);
        return namesakes.stream().filter(name -> name.rank() == best).toList();
    }
}
