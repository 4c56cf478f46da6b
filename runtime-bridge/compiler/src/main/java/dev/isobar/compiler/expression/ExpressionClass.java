package dev.isobar.compiler.expression;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import dev.isobar.api.Bytes;
import dev.isobar.api.Field;
import dev.isobar.api.process.ClassPaths;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.components.expression.DecimalMath;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.ResolvedText;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/** A class that holds one expression, with its fields in scope, for javac to check. */
final class ExpressionClass {
    private static final String IMPORTS = Stream.concat(
                    Stream.of("math", "time", "time.format", "time.temporal", "util", "util.regex", "util.stream")
                            .map(name -> "java." + name + ".*"),
                    Stream.of(Bytes.class.getName(), DecimalMath.class.getName()))
            .map(name -> "import " + name + ";")
            .collect(joining());

    /** They give javac a result type until the first stage has replaced their calls. */
    private static final String FUNCTIONS = """
            static native <T> T $any();
            static native BigDecimal decimal(Object value);
            static native BigDecimal round(Object value);
            static native BigDecimal round(Object value, long places);
            static native BigDecimal round(Object value, long places, RoundingMode mode);
            """;

    private final Expression expression;
    private final RecordClasses records;
    private final String name;
    private final String head;
    private final ResolvedText text;
    private final JavaFileObject file;

    private ExpressionClass(Expression expression, RecordClasses records, String name, String head, ResolvedText text) {
        this.expression = expression;
        this.records = records;
        this.name = name;
        this.head = head;
        this.text = text;
        this.file = Javac.source(name, head + text.text() + "\n);}}");
    }

    static ExpressionClass of(Expression expression, int number) {
        // Only those that it may name, since a stream can have thousands. An escape can spell any name.
        boolean hasEscapes = expression.text().contains("\\u");
        Set<String> names = new HashSet<>();
        List<Field> fields = expression.scope().fields().stream()
                .filter(field -> hasEscapes || expression.text().contains(field.name()))
                .filter(field -> Field.isName(field.name()) && names.add(field.name()))
                .toList();
        RecordClasses records = new RecordClasses(
                expression.result(), fields.stream().map(Field::type).toList());
        String name = "$Expression" + number;
        String head = IMPORTS + "class " + name + " {" + FUNCTIONS + records.declarations() + "static "
                + records.javaType(expression.result(), expression.optional()) + " $value() throws Exception {"
                + fields.stream()
                        .map(field ->
                                records.javaType(field.type(), field.optional()) + " " + field.name() + " = $any();")
                        .collect(joining())
                + "return (\n";
        return new ExpressionClass(expression, records, name, head, JavaLiterals.withLongSuffixes(expression.source()));
    }

    static List<Path> classPath() {
        return List.of(ClassPaths.homeOf(Bytes.class), ClassPaths.homeOf(DecimalMath.class));
    }

    /** Where a part of {@link #text} is in what the user wrote. For one that was rewritten, that is the whole. */
    TextRange written(TextRange part) {
        return part.within(text.text()).follow(text.text(), expression.text()).orElse(TextRange.all(expression.text()));
    }

    ExpressionClass rewritten(ResolvedText changed) {
        return new ExpressionClass(expression, records, name, head, changed);
    }

    Expression expression() {
        return expression;
    }

    RecordClasses records() {
        return records;
    }

    /** The expression, as far as it has been rewritten. */
    ResolvedText text() {
        return text;
    }

    /** Where {@link #text} starts in the file. */
    int offset() {
        return head.length();
    }

    JavaFileObject file() {
        return file;
    }

    /** The parentheses round the user's text, unless that text breaks out of them. */
    Optional<ParenthesizedTree> body(CompilationUnitTree unit, JavacTask task) {
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        if (unit.getTypeDecls().get(0) instanceof ClassTree type
                && type.getMembers().get(type.getMembers().size() - 1) instanceof MethodTree method
                && method.getBody() != null) {
            for (StatementTree statement : method.getBody().getStatements()) {
                if (statement instanceof ReturnTree result
                        && result.getExpression() instanceof ParenthesizedTree body
                        && positions.getStartPosition(unit, body) == offset() - 2
                        && positions.getEndPosition(unit, body)
                                == offset() + text.text().length() + 2) {
                    return Optional.of(body);
                }
            }
        }
        return Optional.empty();
    }
}
