package dev.isobar.components.sql;

import dev.isobar.api.Type;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Any database with no dialect of its own. Its column types come from its driver's metadata. */
class StandardDialect extends SqlDialect {
    private static final int KEY_CHARS = 255;
    private static final int TEXT_CHARS = 4_000;
    private static final int DECIMAL_DIGITS = 38;
    private static final int LONG_DIGITS = 19;
    private static final int FIRST_GREGORIAN_YEAR = 1583;

    /** JDBC gives a timestamp's size as the length of its text, which has this many characters before the fraction. */
    private static final int CHARS_BEFORE_FRACTION = "2024-03-31 14:05:00.".length();

    StandardDialect(Connection connection) throws SQLException {
        super(connection);
    }

    @Override
    ColumnType typeOf(TableName table, Declared column) throws SQLException {
        return column.jdbcType() == Types.TIMESTAMP && column.scale() == 0
                ? ColumnType.Timestamp.withDigits(false, Math.max(0, column.size() - CHARS_BEFORE_FRACTION))
                : super.typeOf(table, column);
    }

    @Override
    void bind(PreparedStatement statement, int index, SqlColumn column, Object parameter) throws SQLException {
        if (parameter instanceof TemporalAccessor time && time.get(ChronoField.YEAR) < FIRST_GREGORIAN_YEAR) {
            throw new SQLDataException(
                    "a driver may shift " + time + ", in " + column.name() + ", to the Julian calendar");
        }
        super.bind(statement, index, column, parameter);
    }

    @Override
    String typeFor(Type type, int keyColumns) throws SQLException, IOException {
        int length = keyColumns > 0 ? KEY_CHARS : TEXT_CHARS;
        Optional<String> name = switch (type.kind()) {
            case STRING, OBJECT, LIST, RECORD -> sized(length, Types.NVARCHAR, Types.VARCHAR);
            case LONG -> {
                Optional<String> big = plain(Types.BIGINT);
                yield big.isPresent() ? big : sized(LONG_DIGITS, Types.NUMERIC, Types.DECIMAL);
            }
            case DECIMAL ->
                offered(Types.DECIMAL, Types.NUMERIC).map(found -> {
                    int digits = found.atMost(DECIMAL_DIGITS);
                    return "%s(%d, %d)".formatted(found.name(), digits, digits / 2 - 1);
                });
            case DOUBLE -> plain(Types.DOUBLE, Types.FLOAT);
            case BOOLEAN -> plain(Types.BOOLEAN, Types.SMALLINT);
            case DATE -> plain(Types.DATE, Types.TIMESTAMP);
            case TIMESTAMP -> plain(Types.TIMESTAMP);
            case BYTES -> sized(length, Types.VARBINARY);
        };
        if (name.isEmpty()) {
            throw new SqlTable.Mismatch("%s offers no column type for a %s. Create the table and its columns yourself"
                    .formatted(metadata.getDatabaseProductName(), type));
        }
        return name.get();
    }

    private record Offered(String name, int precision) {
        int atMost(int wanted) {
            return precision > 0 ? Math.min(precision, wanted) : wanted;
        }
    }

    private Optional<String> plain(int... jdbcTypes) throws SQLException {
        return offered(jdbcTypes).map(Offered::name);
    }

    /** Some drivers mark where the size goes, as in {@code VARCHAR () FOR BIT DATA}. */
    private Optional<String> sized(int size, int... jdbcTypes) throws SQLException {
        return offered(jdbcTypes)
                .map(found -> (found.name().contains("()") ? found.name() : found.name() + "()")
                        .replace("()", "(" + found.atMost(size) + ")"));
    }

    /** The driver's closest match for the first of these types that it has. */
    private Optional<Offered> offered(int... jdbcTypes) throws SQLException {
        Map<Integer, Offered> closest = new HashMap<>();
        try (ResultSet rows = metadata.getTypeInfo()) {
            while (rows.next()) {
                String name = rows.getString("TYPE_NAME");
                closest.putIfAbsent(rows.getInt("DATA_TYPE"), new Offered(name, (int)
                        Math.min(rows.getLong("PRECISION"), Integer.MAX_VALUE)));
            }
        }
        return IntStream.of(jdbcTypes)
                .boxed()
                .filter(closest::containsKey)
                .findFirst()
                .map(closest::get);
    }
}
