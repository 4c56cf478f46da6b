package dev.isobar.compiler.expression;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import dev.isobar.compiler.expression.Rewriter.RefusedException;
import dev.isobar.model.declaration.ResolvedText;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** In the first stage: compares dates, times and durations with {@code <} and its like, also against a text. */
record TimeRule(TypedTrees trees, Rewriter rewriter) implements Rewriter.Rule {
    private static final List<Class<?>> ORDERED = List.of(
            Instant.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            OffsetDateTime.class,
            ZonedDateTime.class,
            YearMonth.class,
            Duration.class);

    @Override
    public Optional<ResolvedText> rewrite(Tree tree) {
        if (!(tree instanceof BinaryTree binary) || Syntax.comparison(tree).isEmpty()) {
            return Optional.empty();
        }
        List<Tree> sides = Syntax.children(binary);
        List<Class<?>> types = ORDERED.stream()
                .filter(type -> sides.stream().anyMatch(side -> trees.is(side, type)))
                .toList();
        if (types.equals(List.of(Instant.class, LocalDate.class))) {
            throw new RefusedException("A date is in no zone, so it cannot be compared with a timestamp. Take the"
                    + " timestamp's day, as in LocalDate.ofInstant(time, ZoneId.of(\"Europe/Berlin\"))");
        }
        if (types.size() != 1) {
            return Optional.empty();
        }
        Class<?> type = types.get(0);
        if (!sides.stream().allMatch(side -> trees.is(side, type) || isLiteral(side, type))) {
            return Optional.empty();
        }
        String form = switch (tree.getKind()) {
            case EQUAL_TO, NOT_EQUAL_TO -> "%s " + Syntax.comparison(tree) + " %s";
            default -> order(tree, type);
        };
        boolean unchanged = Syntax.isEquality(tree) && sides.stream().allMatch(side -> trees.is(side, type));
        return unchanged
                ? Optional.empty()
                : Optional.of(rewriter.format(form, value(sides.get(0), type), value(sides.get(1), type)));
    }

    private static String order(Tree comparison, Class<?> type) {
        if (type == Duration.class) {
            return "%s.compareTo(%s) " + Syntax.comparison(comparison) + " 0";
        }
        return switch (comparison.getKind()) {
            case LESS_THAN -> "%s.isBefore(%s)";
            case GREATER_THAN -> "%s.isAfter(%s)";
            case LESS_THAN_EQUAL -> "!%s.isAfter(%s)";
            default -> "!%s.isBefore(%s)";
        };
    }

    /** Whether it is a text in quotes, where a date or a timestamp is needed. */
    boolean isLiteral(Tree tree, Class<?> type) {
        return tree.getKind() == Tree.Kind.STRING_LITERAL && (type == LocalDate.class || type == Instant.class);
    }

    ResolvedText value(Tree tree, Class<?> type) {
        if (!isLiteral(tree, type)) {
            return rewriter.primary(tree);
        }
        String text = (String) ((LiteralTree) tree).getValue();
        try {
            var unused = type == LocalDate.class ? LocalDate.parse(text) : Instant.parse(text);
        } catch (DateTimeParseException e) {
            throw new RefusedException('"' + text + "\" must be "
                    + (type == LocalDate.class
                            ? "a date, such as 2025-01-31"
                            : "a time, such as 2025-01-31T09:00:00Z"));
        }
        return rewriter.format("%s.parse(%s)", type, rewriter.java(tree));
    }
}
