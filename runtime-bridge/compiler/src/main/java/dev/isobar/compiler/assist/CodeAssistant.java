package dev.isobar.compiler.assist;

import dev.isobar.compiler.assist.JavaTokens.Token;
import dev.isobar.compiler.expression.DraftExpression;
import dev.isobar.compiler.expression.ExpressionResult;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.javac.CodeError;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.compiler.javac.TypedUnit;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.skeleton.BaseClasses;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Answers an editor's questions, about a Java file or an expression alike. Every method blocks. None runs the project's
 * code, writes in the project or fetches anything. Offsets count the {@code char}s of the source's text.
 */
public final class CodeAssistant {
    private final Expressions expressions;
    private final ProjectCode code;
    private final ClassNames classNames = new ClassNames();

    public CodeAssistant(Expressions expressions, ProjectCode code) {
        this.expressions = expressions;
        this.code = code;
    }

    /** In the order of the text. This alone also serves scripts, whose errors mark whole lines. */
    public List<CodeError> errors(SourceText source) throws IOException, InterruptedException {
        List<CodeError> errors = source instanceof SourceText.OfFile file
                ? code.errorsIn(file.file(), texts(file, file.text()))
                : errorsIn((SourceText.OfExpression) source);
        return errors.stream()
                .map(error -> new CodeError(visible(error.range(), source.text()), error.message()))
                .sorted(Comparator.comparingInt(error -> error.range().start()))
                .toList();
    }

    private List<CodeError> errorsIn(SourceText.OfExpression source) {
        if (source.text().isBlank()) {
            return List.of();
        }
        List<CodeError> unknown = Placeholder.PATTERN
                .matcher(source.text())
                .results()
                .filter(found -> !source.parameters().containsKey(found.group(1)))
                .map(found -> new CodeError(
                        new TextRange(found.start(), found.end()), "The parameter " + found.group(1) + " has no value"))
                .toList();
        Expression filled = source.filled(source.text());
        if (unknown.isEmpty()
                && expressions.check(List.of(filled)).get(filled) instanceof ExpressionResult.Invalid invalid) {
            return List.of(new CodeError(
                    invalid.range().follow(filled.text(), source.text()).orElse(TextRange.all(source.text())),
                    invalid.message()));
        }
        return unknown;
    }

    /** Something that is missing has no width, so the token before it is marked. Of several lines, only the first is. */
    private static TextRange visible(TextRange found, String text) {
        TextRange range = found.within(text);
        if (range.in(text).isBlank()) {
            int end = text.substring(0, range.start()).stripTrailing().length();
            return end == 0
                    ? range
                    : new TextRange(Math.min(JavaTokens.startOfWord(text, end), text.offsetByCodePoints(end, -1)), end);
        }
        return new TextRange(
                range.start(),
                range.start() + range.in(text).lines().findFirst().orElse("").length());
    }

    /** What could replace the word before the caret, the likeliest first. */
    public List<Completion> completions(SourceText source, int caret) throws IOException {
        String text = source.text();
        int start = JavaTokens.startOfWord(text, caret);
        String before = text.substring(0, start);
        String typed = text.substring(start, caret);
        if (source instanceof SourceText.OfExpression expression && before.endsWith("${")) {
            return expression.parameters().keySet().stream()
                    .filter(name -> Completion.matches(name, typed))
                    .sorted()
                    .map(name -> new Completion(
                            name, name, "parameter", name + (text.startsWith("}", caret) ? "" : "}"), Optional.empty()))
                    .toList();
        }
        List<Token> tokens = JavaTokens.of(before + Completer.MARKER);
        boolean afterDot =
                before.stripTrailing().endsWith(".") && !before.stripTrailing().endsWith("...");
        boolean inNumber = (!typed.isEmpty() && Character.isDigit(typed.charAt(0)))
                || (afterDot
                        && tokens.size() > 2
                        && Character.isDigit(
                                tokens.get(tokens.size() - 3).text().charAt(0)));
        if (inNumber || !tokens.get(tokens.size() - 1).is(Completer.MARKER)) {
            return List.of();
        }
        String after = text.substring(caret).replaceFirst("^\\p{javaJavaIdentifierPart}+", "");
        String marked = HalfWritten.finished(
                source, before + Completer.MARKER + after, start + Completer.MARKER.length(), List.of("", "()", " x"));
        Optional<Schema> fields = source instanceof SourceText.OfExpression expression
                ? Optional.of(expression.context().scope())
                : Optional.empty();
        return ask(source, marked, unit -> new Completer(unit, fields, typed, classNames).complete(afterDot)).stream()
                .reduce((earlier, betterTyped) -> betterTyped)
                .orElse(List.of())
                .stream()
                .filter(found ->
                        found.imported().filter(line -> line.start() > start).isEmpty())
                .sorted(Comparator.comparing(found -> !found.name().startsWith(typed)))
                .toList();
    }

    /** The declaration of the name at an offset, and its comment on the next line. */
    public Optional<String> describe(SourceText source, int offset) throws IOException {
        Optional<Token> name = JavaTokens.nameAt(source.text(), offset);
        return name.isEmpty()
                ? Optional.empty()
                : askAbout(source, name.get(), name.get().end(), NameUse::describe);
    }

    public Optional<NameDefinition> definition(SourceText source, int offset) throws IOException {
        Optional<Token> name = JavaTokens.nameAt(source.text(), offset);
        return name.isEmpty()
                ? Optional.empty()
                : askAbout(source, name.get(), name.get().end(), NameUse::definition);
    }

    /** The ways to call the method whose arguments the caret is in. */
    public List<CallSignature> signatures(SourceText source, int caret) throws IOException {
        Optional<OpenCall> call = OpenCall.at(source.text(), caret);
        return call.isEmpty()
                ? List.of()
                : askAbout(
                                source,
                                call.get().name(),
                                caret,
                                use -> use.signatures(call.get().argument()))
                        .orElse(List.of());
    }

    public Revision addImports(SourceText source) throws IOException {
        return ask(source, source.text(), unit -> Optional.of(ImportLines.missing(source, unit, classNames.in(unit))))
                .stream()
                .findFirst()
                .orElse(Revision.refused("The compiler cannot read it. Mend its errors first."));
    }

    /** Breaks the lines that are longer than {@code columns}. */
    public Revision format(SourceText source, int columns) throws IOException {
        return JavaFormatter.format(source, columns);
    }

    private <T> Optional<T> askAbout(SourceText source, Token name, int caret, Function<NameUse, Optional<T>> question)
            throws IOException {
        // Text that parses needs no ending, which would only move what follows it.
        String text =
                ParsedText.of(source, List.of(source.text())).get(0).errors().isEmpty()
                        ? source.text()
                        : HalfWritten.finished(source, source.text(), caret, List.of("", " " + Completer.MARKER));
        return ask(source, text, unit -> NameUse.of(source, text, unit, name).flatMap(question)).stream()
                .findFirst();
    }

    /** A file gives one answer at most, and an expression one for each round of its rewriting. */
    private <T> List<T> ask(SourceText source, String text, Function<TypedUnit, Optional<T>> question)
            throws IOException {
        return source instanceof SourceText.OfFile file
                ? code.ask(file.file(), texts(file, text), question).stream().toList()
                : DraftExpression.ask(((SourceText.OfExpression) source).filled(text), question);
    }

    private static Map<Path, String> texts(SourceText.OfFile source, String text) throws IOException {
        Map<Path, String> texts = new HashMap<>(source.unsaved());
        if (source.drawing().isPresent()) {
            for (Map.Entry<Path, String> base :
                    BaseClasses.of(source.drawing().get()).texts().entrySet()) {
                // An editor knows its file by the real path, and the drawing may have been opened through a link.
                texts.put(Files.exists(base.getKey()) ? base.getKey().toRealPath() : base.getKey(), base.getValue());
            }
        }
        texts.put(source.file(), text);
        return texts;
    }
}
