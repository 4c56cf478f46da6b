package dev.isobar.components.sql;

import dev.isobar.api.Type;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** PostgreSQL, and the databases that present themselves as it. */
final class PostgresDialect extends SqlDialect {
    /** The states of RAISE, of ASSERT, and of a row or an index entry that is too large. */
    private static final Set<String> MORE_STATES_OF_A_ROW = Set.of("P0001", "P0004", "54000");

    /**
     * The primary key's columns, with an empty name for one that takes two different texts as equal. None for a table with
     * a rule, on which PostgreSQL refuses ON CONFLICT.
     */
    private static final String EXACT_KEY = """
            SELECT CASE WHEN collisdeterministic IS FALSE OR typname = 'citext' THEN '' ELSE attname END
            FROM pg_index
              JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey)
              JOIN pg_type ON pg_type.oid = atttypid
              LEFT JOIN pg_collation ON pg_collation.oid = attcollation
            WHERE indrelid = CAST(? AS regclass) AND indisprimary AND indimmediate
              AND NOT EXISTS (SELECT 1 FROM pg_rewrite WHERE ev_class = indrelid)""";

    private static final int MAX_SCALE = 1_000;

    /** The driver reports a negative scale as the 11 bits that hold it. */
    private static final int SCALE_MODULUS = 2_048;

    PostgresDialect(Connection connection) throws SQLException {
        super(connection);
    }

    @Override
    List<String> searchPath() throws SQLException {
        return sql.query("SELECT unnest(current_schemas(false))", row -> row.getString(1));
    }

    @Override
    int lengthOfName(String name) {
        return name.getBytes(StandardCharsets.UTF_8).length;
    }

    @Override
    ColumnType typeOf(TableName table, Declared declared) throws SQLException {
        Declared column = declared.jdbcType() == Types.DISTINCT ? baseOfDomain(table, declared.name()) : declared;
        return switch (column.typeName()) {
            case "timestamptz" -> ColumnType.Timestamp.withDigits(true, column.scale());
            case "bytea" -> new ColumnType.Binary(ColumnType.ANY, false);
            case "json", "jsonb" -> new ColumnType.Json(false);
            case "money" ->
                new ColumnType.FixedPoint(
                        19,
                        sql.query("SELECT scale(CAST(CAST(0 AS money) AS numeric))", row -> row.getInt(1))
                                .get(0));
            case "bit" -> new ColumnType.Other();
            case "citext" -> ColumnType.Text.of(ColumnType.ANY, false);
            case "numeric" ->
                column.scale() > MAX_SCALE
                        ? new ColumnType.FixedPoint(column.size(), column.scale() - SCALE_MODULUS)
                        : super.typeOf(table, column);
            default -> super.typeOf(table, column);
        };
    }

    /** A result describes a domain by its base type. This one reads no row, so it needs no right to. */
    private Declared baseOfDomain(TableName table, String column) throws SQLException {
        try (PreparedStatement select =
                        sql.prepare("SELECT (CAST(NULL AS %s)).%s".formatted(quoted(table), quoted(column)));
                ResultSet none = select.executeQuery()) {
            ResultSetMetaData base = none.getMetaData();
            return new Declared(
                    column, base.getColumnType(1), base.getColumnTypeName(1), base.getPrecision(1), base.getScale(1));
        }
    }

    @Override
    boolean hasNaN() {
        return true;
    }

    @Override
    String typeFor(Type type, int keyColumns) {
        return switch (type.kind()) {
            case STRING, OBJECT -> "VARCHAR";
            case LONG -> "BIGINT";
            case DOUBLE -> "DOUBLE PRECISION";
            case DECIMAL -> "NUMERIC";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIMESTAMP -> "TIMESTAMP WITH TIME ZONE";
            case BYTES -> "BYTEA";
            case LIST, RECORD -> "JSONB";
        };
    }

    /** The type money is printed in the server's locale. */
    @Override
    String selected(SqlColumn column) {
        return column.typeName().equals("money")
                ? "CAST(" + super.selected(column) + " AS numeric)"
                : super.selected(column);
    }

    @Override
    Optional<String> sameText(String column) {
        return Optional.of("CAST(" + column + " AS text) COLLATE \"C\" = ?");
    }

    @Override
    Optional<Clause> upsert(RowSql row) {
        try {
            List<String> key = sql.query(
                    EXACT_KEY, found -> found.getString(1), row.table().quotedName());
            return row.canUpsertOn(key) ? Optional.of(row.insertOnConflict()) : Optional.empty();
        } catch (SQLException otherCatalog) {
            // PostgreSQL before 12, or a compatible database. An UPDATE and an INSERT give the same rows.
            return Optional.empty();
        }
    }

    @Override
    boolean blamesTheRow(SQLException failure) {
        return super.blamesTheRow(failure) || MORE_STATES_OF_A_ROW.contains(String.valueOf(failure.getSQLState()));
    }

    @Override
    List<String> abandonmentSettings() {
        return List.of(
                "idle_in_transaction_session_timeout = 30000",
                "tcp_keepalives_idle = 15",
                "tcp_keepalives_interval = 5",
                "tcp_keepalives_count = 3");
    }

    @Override
    boolean defersConstraints() {
        return true;
    }
}
