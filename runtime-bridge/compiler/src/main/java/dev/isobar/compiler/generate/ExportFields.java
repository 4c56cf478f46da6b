package dev.isobar.compiler.generate;

import static java.util.Objects.requireNonNull;

import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.ResolvedText;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The fields in which an exported class keeps its arguments, and the expressions that read them. */
final class ExportFields {
    private static final String GIVEN = "given";
    /** Strings and characters are matched only to be passed over. */
    private static final Pattern FIELD_OR_STRING =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'\\\\?.'|\\bthis\\.(\\p{javaJavaIdentifierPart}++)");

    private static final String HEADER = """
            /** Exported from Isobar. It is yours to change. */
            public final class %1$s implements %2$s {
                private static final long serialVersionUID = 1;

                private final %3$s given;
            %4$s
                public %1$s(%3$s given) {
                    this.given = given.allowing(%5$s);
            %6$s    }

                /** Takes {@code [NAME] [PARAMETER=VALUE]...}. */
                public static void main(String[] args) throws Exception {
                    %3$s given = %3$s.parse(%7$s, args);
                    %1$s job = new %1$s(given);
                    StormSubmitter.submitTopology(given.name(), Launch.complete(job.config()), job.topology()%8$s);
                }""";

    private record Member(ExportParameter parameter, String name) {}

    private final Map<String, Member> byParameter = new LinkedHashMap<>();
    private final String project;

    ExportFields(List<ExportParameter> parameters, Path project) {
        this.project = withSlashes(project + File.separator);
        Set<String> taken = new HashSet<>(Set.of(GIVEN));
        for (ExportParameter parameter : parameters) {
            String name = parameter.identifier();
            while (!taken.add(name)) {
                name += "_";
            }
            byParameter.put(parameter.name(), new Member(parameter, name));
        }
    }

    /** The class from its comment to the end of its main method. */
    String header(String className, String stormName, String secretsArgument, SourceUnit unit) {
        StringBuilder declarations = new StringBuilder();
        StringBuilder assignments = new StringBuilder();
        for (Member field : byParameter.values()) {
            declarations.append("    private final " + field.parameter.type() + " " + field.name + ";\n");
            assignments.append("        this." + field.name + " = given." + field.parameter.lookup() + ";\n");
        }
        return HEADER.formatted(
                className,
                unit.type("java.io.Serializable"),
                unit.builtIn("engine.launch.Arguments"),
                declarations,
                SourceUnit.literals(List.copyOf(byParameter.keySet())),
                assignments,
                JavaText.literal(stormName),
                secretsArgument);
    }

    /** The field that holds a number or a flag, if the parameter in {@code source} is an argument. */
    Optional<String> constant(ResolvedText source) {
        return arguments(source).stream().findFirst().map(span -> "this." + field(span).name);
    }

    /** The same code for an anonymous class, whose {@code this} is not the topology. */
    String fromInnerClass(String className, String java) {
        return FIELD_OR_STRING
                .matcher(java)
                .replaceAll(found -> Matcher.quoteReplacement(
                        byParameter.values().stream().anyMatch(field -> field.name.equals(found.group(1)))
                                ? className + "." + found.group()
                                : found.group()));
    }

    /** A path in the project becomes relative, with the slashes that the drawing has even on Windows. */
    String text(ResolvedText text) {
        if (!text.isPath()) {
            return concatenation(text.text(), 0, arguments(text));
        }
        String path = withSlashes(text.text());
        boolean inProject =
                path.startsWith(project) && arguments(text).stream().allMatch(span -> span.start() >= project.length());
        return "Launch.path(" + concatenation(path, inProject ? project.length() : 0, arguments(text)) + ")";
    }

    /** A condition that is true if the user gave any parameter of this text. Empty if none is an argument. */
    Optional<String> anyIsGiven(ResolvedText text) {
        return arguments(text).stream()
                .map(span -> "given.has(" + JavaText.literal(span.parameter()) + ")")
                .distinct()
                .reduce((first, second) -> first + " || " + second);
    }

    List<ResolvedText.Span> arguments(ResolvedText text) {
        return text.spans().stream()
                .filter(span -> byParameter.containsKey(span.parameter()))
                .toList();
    }

    private String concatenation(String text, int start, List<ResolvedText.Span> spans) {
        List<String> parts = new ArrayList<>();
        int done = start;
        for (ResolvedText.Span span : spans) {
            if (span.start() > done) {
                parts.add(JavaText.literal(text.substring(done, span.start())));
            }
            Member field = field(span);
            boolean leadingNumber = parts.isEmpty() && !(field.parameter.value() instanceof String);
            parts.add(leadingNumber ? "String.valueOf(this." + field.name + ")" : "this." + field.name);
            done = span.end();
        }
        if (done < text.length() || parts.isEmpty()) {
            parts.add(JavaText.literal(text.substring(done)));
        }
        return String.join(" + ", parts);
    }

    private Member field(ResolvedText.Span span) {
        return requireNonNull(byParameter.get(span.parameter()));
    }

    private static String withSlashes(String path) {
        return path.replace(File.separatorChar, '/');
    }
}
