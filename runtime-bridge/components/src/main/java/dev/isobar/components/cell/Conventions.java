package dev.isobar.components.cell;

import dev.isobar.api.Origin;
import dev.isobar.api.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Settles how a whole column is spelled, from the values that can be read in one way only. The result depends on nothing
 * but the column's values in their order, so every task finds the same, before and after a restart.
 */
public final class Conventions {
    /** The values that are heard. Any later one that disagrees is rejected. */
    private static final int ENOUGH_VOTES = 100;

    /** A convention with this many times the votes of all others wins, so that a few mistyped values stop nothing. */
    private static final int MAJORITY = 9;

    private static final String POINT = "point";
    private static final String COMMA = "comma";
    private static final Set<String> DATE_ORDERS = Set.of("day-first", "month-first");

    private final Type type;
    private final Spelling stated;
    private final Votes conventions = new Votes();
    private final Votes currencies = new Votes();
    private boolean ambiguousPoint;
    private boolean ambiguousComma;
    private boolean ambiguousOrder;
    private boolean onlyDottedDates = true;

    /** Settles only what {@code stated} leaves open. */
    public Conventions(Type type, Spelling stated) {
        this.type = type;
        this.stated = stated;
    }

    /** Whether reading this cell takes something that is not stated. */
    public boolean decide(Cell cell) {
        if (!isNumber(type) && !isTime(type)) {
            return false;
        }
        String text = cell.text().strip();
        if (text.length() > CellValues.MAX_SPELLED_CHARS || CellValues.isMissing(type, cell)) {
            return false;
        }
        if (isNumber(type)) {
            return cell.kind() != Cell.Kind.NUMBER
                    && !LocalNumbers.isPlain(text, stated.decimalMark() != DecimalMark.AUTO)
                    && (stated.decimalMark() == DecimalMark.AUTO
                            || (stated.currency().isEmpty()
                                    && !LocalNumbers.currency(text).isEmpty()));
        }
        return stated.pattern() == null
                && ((stated.unit() == null && Timestamps.isCount(text))
                        || (stated.dateOrder() == DateOrder.AUTO && Timestamps.hasYearLast(text)));
    }

    /** Hears the column's next value. */
    public void add(Cell cell, Origin place) {
        if (isComplete() || !decide(cell)) {
            return;
        }
        String text = cell.text().strip();
        String example = "\"" + text + "\" at " + place;
        if (isTime(type)) {
            Optional<String> shown = Timestamps.convention(text);
            shown.ifPresent(convention -> conventions.add(convention, example));
            if (Timestamps.hasYearLast(text)) {
                ambiguousOrder |= Timestamps.hasTwoOrders(text);
                onlyDottedDates &= Timestamps.isDotted(text);
            }
            return;
        }
        List<DecimalMark> marks = LocalNumbers.marks(text);
        String currency = LocalNumbers.currency(text);
        if (!marks.isEmpty() && !currency.isEmpty() && stated.currency().isEmpty()) {
            currencies.add(currency, example);
        }
        if (stated.decimalMark() == DecimalMark.AUTO && marks.size() == 1) {
            conventions.add(marks.get(0) == DecimalMark.POINT ? POINT : COMMA, example);
        } else if (stated.decimalMark() == DecimalMark.AUTO && marks.size() == 2) {
            ambiguousPoint |= text.contains(".");
            ambiguousComma |= text.contains(",");
        }
    }

    /** Whether further values would change nothing. */
    public boolean isComplete() {
        return (isNumber(type) && stated.decimalMark() != DecimalMark.AUTO ? currencies : conventions).total
                >= ENOUGH_VOTES;
    }

    /**
     * The column's convention, as {@link Spelling#as} takes it. Call it once this is complete, or has heard the whole file.
     *
     * @param all the file's columns, which may settle one whose own values are all ambiguous
     * @param separator what stands between the file's values
     */
    public Optional<String> convention(List<Conventions> all, char separator) {
        if (conventions.total > 0) {
            return conventions.winner();
        }
        if (ambiguousOrder) {
            Set<String> others = shownBy(all, DATE_ORDERS);
            return onlyDottedDates
                    ? Optional.of("day-first")
                    : others.stream().findFirst().filter(only -> others.size() == 1);
        }
        if (!ambiguousPoint && !ambiguousComma) {
            return Optional.empty();
        }
        // Locales with a decimal comma separate columns by semicolons. Tabs and bars are used in all locales.
        Set<String> others = shownBy(all, Set.of(POINT, COMMA));
        if (others.size() == 1 && separator != (others.contains(POINT) ? ';' : ',')) {
            return others.stream().findFirst();
        }
        boolean standard = !ambiguousComma || (type == Type.LONG && separator == ',' && !ambiguousPoint);
        return Optional.of(POINT).filter(usual -> others.isEmpty() && separator != ';' && standard);
    }

    private static Set<String> shownBy(List<Conventions> all, Set<String> wanted) {
        return all.stream()
                .flatMap(column -> column.conventions.counts.keySet().stream())
                .filter(wanted::contains)
                .collect(Collectors.toSet());
    }

    public Optional<String> currency() {
        return currencies.winner();
    }

    /** The spelling for the cells that this {@linkplain #decide decides}. See {@link #convention}. */
    public Spelling settle(List<Conventions> all, char separator) {
        Spelling settled = stated.as(convention(all, separator).orElse(""))
                .currency(currency().orElse(stated.currency()));
        Votes telling = conventions.total == 0 || currencies.isMixed() ? currencies : conventions;
        return telling.total == 0 ? settled : settled.with(new Spelling.Finding(telling.evidence(), telling.isMixed()));
    }

    /** Why values of this column are rejected until the user states a convention, if they are. */
    public Optional<String> doubt(List<Conventions> all, char separator) {
        if (conventions.isMixed() || currencies.isMixed()) {
            return Optional.of((conventions.isMixed() ? conventions : currencies).evidence());
        }
        if (convention(all, separator).isPresent() || !(ambiguousOrder || ambiguousPoint || ambiguousComma)) {
            return Optional.empty();
        }
        return Optional.of(
                ambiguousOrder
                        ? "No value shows whether the day or the month comes first. Set the date order"
                        : "No value shows whether a number such as 1" + (ambiguousComma ? ',' : '.')
                                + "234 has a fraction. Set the decimal mark");
    }

    /** A spelling in which this one cell can be read, if any can, where only its type matters. */
    static Spelling guess(Spelling stated, String text) {
        Spelling guess = stated;
        if (stated.decimalMark() == DecimalMark.AUTO) {
            guess = guess.with(LocalNumbers.marks(text).stream().findFirst().orElse(DecimalMark.POINT))
                    .currency(LocalNumbers.currency(text));
        }
        return stated.dateOrder() == DateOrder.AUTO && Timestamps.hasYearLast(text)
                ? guess.as(Timestamps.convention(text).orElse("day-first"))
                : guess;
    }

    private static boolean isNumber(Type type) {
        return type == Type.LONG || type == Type.DOUBLE || type == Type.DECIMAL;
    }

    private static boolean isTime(Type type) {
        return type == Type.TIMESTAMP || type == Type.DATE;
    }

    /** How many values showed each convention, and the first that did. */
    private static final class Votes {
        private final Map<String, Integer> counts = new LinkedHashMap<>();
        private final Map<String, String> examples = new HashMap<>();
        private int total;

        void add(String convention, String example) {
            counts.merge(convention, 1, Integer::sum);
            examples.putIfAbsent(convention, example);
            total++;
        }

        Optional<String> winner() {
            return counts.entrySet().stream()
                    .filter(votes -> votes.getValue() >= (long) MAJORITY * (total - votes.getValue()))
                    .map(Map.Entry::getKey)
                    .findFirst();
        }

        boolean isMixed() {
            return total > 0 && winner().isEmpty();
        }

        String evidence() {
            return winner().map(won -> "The column has values such as " + examples.get(won))
                    .orElseGet(() -> counts.keySet().stream()
                            .limit(2)
                            .map(convention -> convention + " (" + examples.get(convention) + ")")
                            .collect(Collectors.joining(" and ", "The column mixes ", "")));
        }
    }
}
