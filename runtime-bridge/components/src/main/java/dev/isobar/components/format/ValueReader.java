package dev.isobar.components.format;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.Cell.Kind;
import dev.isobar.components.cell.CellValues;
import dev.isobar.components.cell.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the cells of one field, or the items of one list. The cell of a list or record holds its JSON. Not thread-safe. */
public final class ValueReader {
    private interface Conversion {
        Object apply(Cell cell) throws BadValueException, Misfit;
    }

    private final Type type;
    private final boolean optional;
    private final Spelling spelling;
    private final Conversion conversion;

    /** {@code members} is as {@link WantedColumn} has it. */
    public ValueReader(Type type, boolean optional, Spelling spelling, Map<String, String> members) {
        this.type = type;
        this.optional = optional;
        this.spelling = spelling;
        this.conversion = switch (type.kind()) {
            case DOUBLE -> this::floating;

            case LIST -> list((Type.ListOf) type, spelling, members);
            case RECORD -> record((Type.RecordOf) type, spelling, members);
            default -> cell -> CellValues.read(type, cell, spelling);
        };
    }

    public @Nullable Object read(Cell cell) throws Misfit {
        if (!isMissing(cell)) {
            try {
                return conversion.apply(cell);
            } catch (BadValueException e) {
                throw new Misfit(e);
            }
        }
        if (!optional) {
            throw new Misfit("there is no value" + (cell.text().isBlank() ? "" : ", only \"" + cell.text() + "\"")
                    + ". Mark the field optional if that is allowed");
        }
        return null;
    }

    /** The value of a part of a text that is a JSON number or a plain string, if it is spelled in the commonest way. Otherwise null. */
    @Nullable
    Object readUsual(String text, int from, int to, boolean isNumber) {
        if (spelling.finding() != null) {
            return null;
        }
        if (isNumber) {
            return type == Type.LONG ? wholeNumber(text, from, to) : null;
        }
        return type == Type.TIMESTAMP && spelling.pattern() == null ? CellValues.isoInUtc(text, from, to) : null;
    }

    private static @Nullable Long wholeNumber(String text, int from, int to) {
        boolean isWhole = to - from <= 18;
        for (int at = from + 1; isWhole && at < to; at++) {
            isWhole = text.charAt(at) >= '0' && text.charAt(at) <= '9';
        }
        return isWhole ? Long.valueOf(Long.parseLong(text, from, to, 10)) : null;
    }

    /** Words such as "none", and the empty text, are valid strings and valid Base64. */
    private boolean isMissing(Cell cell) {
        return (type == Type.STRING || type == Type.BYTES)
                ? cell.kind() == Kind.NULL
                : (cell.kind() != Kind.NUMBER && CellValues.isMissing(type, cell));
    }

    /** A BigDecimal is slower to parse, and has no negative zero. */
    private Object floating(Cell cell) throws BadValueException {
        boolean isPlain = cell.kind() == Kind.NUMBER || cell.text().equals("-0.0");
        double value = isPlain ? Double.parseDouble(cell.text()) : Double.NaN;
        return Double.isFinite(value) ? value : CellValues.read(type, cell, spelling);
    }

    private static Conversion list(Type.ListOf type, Spelling spelling, Map<String, String> members) {
        ValueReader reader = new ValueReader(type.item(), type.optional(), spelling, members);
        return cell -> {
            List<Cell> cells = JsonCells.items(cell.text());
            List<@Nullable Object> items = new ArrayList<>(cells.size());
            for (Cell item : cells) {
                try {
                    items.add(reader.read(item));
                } catch (Misfit e) {
                    throw e.inItem(items.size());
                }
            }
            return items;
        };
    }

    private static Conversion record(Type.RecordOf type, Spelling spelling, Map<String, String> members) {
        FieldReader reader = new FieldReader(type.fields().stream()
                .map(field -> WantedColumn.of(field, members, spelling))
                .toList());
        List<String> names = type.names();
        return cell -> new Row(names, new ArrayList<>(reader.members(cell.text())));
    }
}
