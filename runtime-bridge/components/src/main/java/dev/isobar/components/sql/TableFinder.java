package dev.isobar.components.sql;

import java.io.IOException;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the table that a user means, so that a second one is not made beside it. */
record TableFinder(SqlDialect dialect, DatabaseMetaData metadata) {
    /**
     * In each schema that the database searches, looks for the name as written, and as SQL would read it without quotes.
     * Failing that, it looks for the name in any letter case.
     */
    Optional<TableName> find(TableName written) throws SQLException, IOException {
        List<String> schemas = written.schema().isEmpty() ? dialect.searchPath() : List.of(schema(written.schema()));
        for (String schema : schemas) {
            for (String spelling : List.of(written.table(), unquoted(written.table()))) {
                Optional<String> found = tables(schema, dialect.pattern(spelling)).stream()
                        .filter(spelling::equals)
                        .findFirst();
                if (found.isPresent()) {
                    return Optional.of(new TableName(schema, found.get()));
                }
            }
        }
        for (String schema : schemas) {
            Optional<String> found = inAnyCase(written.table(), tables(schema, "%"));
            if (found.isPresent()) {
                return Optional.of(new TableName(schema, found.get()));
            }
        }
        return Optional.empty();
    }

    /** The schema of this name, or else the name itself. */
    String schema(String written) throws SQLException, IOException {
        List<String> all = new ArrayList<>();
        try (ResultSet rows = dialect.hasSchemas() ? metadata.getSchemas() : metadata.getCatalogs()) {
            while (rows.next()) {
                all.add(rows.getString(1));
            }
        }
        for (String spelling : List.of(written, unquoted(written))) {
            if (all.contains(spelling)) {
                return spelling;
            }
        }
        return inAnyCase(written, all).orElse(written);
    }

    private String unquoted(String name) throws SQLException {
        return metadata.storesUpperCaseIdentifiers() ? name.toUpperCase(Locale.ROOT) : name.toLowerCase(Locale.ROOT);
    }

    private static Optional<String> inAnyCase(String written, List<String> names) throws IOException {
        List<String> matches =
                names.stream().filter(written::equalsIgnoreCase).distinct().toList();
        if (matches.size() > 1) {
            throw new SqlTable.Mismatch("%s could be %s. Write the name in the letter case of the one that you mean"
                    .formatted(written, String.join(" or ", matches)));
        }
        return matches.stream().findFirst();
    }

    private List<String> tables(String schema, String pattern) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet rows =
                metadata.getTables(dialect.catalogOf(schema), dialect.schemaPattern(schema), pattern, null)) {
            while (rows.next()) {
                String kind = String.valueOf(rows.getString("TABLE_TYPE"));
                if (!kind.matches(".*(INDEX|SEQUENCE|TYPE)")) {
                    names.add(rows.getString("TABLE_NAME"));
                }
            }
        }
        return names;
    }
}
