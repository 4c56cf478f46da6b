package dev.isobar.components.cell;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the columns of sample records, and the narrowest type of each that loses nothing. */
public final class ColumnFinder {
    private static final int MAX_COLUMNS = 2_000;

    /** Digits that are a code and not a number, since reading them as one would change them: 007, +4930123, 20 digits. */
    private static final Pattern CODE = Pattern.compile("0\\d+|\\+\\d{7,}|\\d{19,}");

    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");
    private static final Pattern CENTS = Pattern.compile(".*\\d[.,]\\d\\d[-)]?");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern MONEY = Pattern.compile(
            "(price|cost|amount|total|subtotal|revenue|fee|tax|vat|balance|salary|wage|discount|fare|tip|paid|payment|refund"
                    + "|profit|sale|charge|spend|budget|income|usd|eur|gbp|chf)s?");
    private static final Pattern TIME = Pattern.compile("time|timestamp|datetime|ts|date|day|epoch|at|created|updated");

    /** The most digits that a double is written with. */
    private static final int DIGITS_OF_DOUBLE = 17;

    private final Spelling spelling;
    private final Map<String, Evidence> columns = new LinkedHashMap<>();
    private int records;

    /** A value that can be read in two ways is still a number or a date, if {@code spelling} leaves the way open. */
    public ColumnFinder(Spelling spelling) {
        this.spelling = spelling;
    }

    public void add(List<String> titles, List<Cell> cells) throws IOException {
        records++;
        for (int at = 0; at < cells.size(); at++) {
            columns.computeIfAbsent(titles.get(at), Evidence::new).add(cells.get(at));
            if (columns.size() > MAX_COLUMNS) {
                throw new IOException(String.format(
                        Locale.ROOT,
                        "It has more than %,d columns. Add the fields that you need by name",
                        MAX_COLUMNS));
            }
        }
    }

    public List<FoundColumn> columns() {
        return columns.values().stream().map(Evidence::conclude).toList();
    }

    private final class Evidence {
        private final String title;
        private final boolean namesMoney;
        private final boolean namesTime;
        private final List<Type> possible = new ArrayList<>();
        private int notNull;
        private int withValue;
        private boolean onlyCents = true;
        private boolean needsDecimal;

        Evidence(String title) {
            List<String> words = BETWEEN_WORDS
                    .splitAsStream(title)
                    .map(word -> word.toLowerCase(Locale.ROOT))
                    .toList();
            this.title = title;
            this.namesMoney = words.stream().anyMatch(MONEY.asMatchPredicate());
            this.namesTime = words.stream().anyMatch(TIME.asMatchPredicate());
            // In the order of preference. Only a title can tell 20240331 or 1711893900 from any other number.
            Collections.addAll(possible, Type.DATE, Type.TIMESTAMP, Type.LONG, Type.DOUBLE, Type.BOOLEAN);
        }

        void add(Cell cell) {
            notNull += cell.kind() == Cell.Kind.NULL ? 0 : 1;
            if (CellValues.isMissing(Type.DOUBLE, cell)) {
                return;
            }
            withValue++;
            String text = cell.text().strip();
            if (text.length() > CellValues.MAX_SPELLED_CHARS) {
                possible.clear();
            }
            if (!possible.isEmpty()) {
                Spelling guess = Conventions.guess(spelling, text);
                possible.removeIf(
                        type -> !isPlausible(type, cell.kind(), text) || !CellValues.isReadable(type, cell, guess));
                onlyCents &= CENTS.matcher(text).matches();
                needsDecimal |= !guess.currency().isEmpty()
                        || (possible.contains(Type.DOUBLE) && isRoundedByDouble(cell, guess));
            }
        }

        FoundColumn conclude() {
            if (withValue == 0 || possible.isEmpty()) {
                return new FoundColumn(title, Type.STRING, notNull < records);
            }
            boolean exact = possible.get(0) == Type.DOUBLE && (namesMoney || onlyCents || needsDecimal);
            return new FoundColumn(title, exact ? Type.DECIMAL : possible.get(0), withValue < records);
        }

        private boolean isPlausible(Type type, Cell.Kind kind, String text) {
            boolean quoted = kind == Cell.Kind.STRING;
            return switch (type.kind()) {
                case LONG ->
                    !quoted
                            && WHOLE.matcher(text).matches()
                            && !CODE.matcher(text).matches();
                // JSON often has money in strings, so that no reader rounds it.
                case DOUBLE ->
                    (!quoted || (namesMoney && text.contains(".")))
                            && !CODE.matcher(text).matches();
                case BOOLEAN -> !quoted && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
                case DATE ->
                    Timestamps.isCount(text)
                            ? namesTime && text.length() == "yyyyMMdd".length()
                            : !text.contains(":") && !text.matches("\\d{8}T.*");
                default -> !Timestamps.isCount(text) || (namesTime && text.matches("[12].*"));
            };
        }
    }

    private static boolean isRoundedByDouble(Cell cell, Spelling spelling) {
        try {
            BigDecimal number = CellValues.number(cell, spelling);
            BigDecimal rounded = new BigDecimal(number.doubleValue(), new MathContext(number.precision()));
            return number.precision() > DIGITS_OF_DOUBLE || rounded.compareTo(number) != 0;
        } catch (BadValueException noNumber) {
            return false;
        }
    }
}
