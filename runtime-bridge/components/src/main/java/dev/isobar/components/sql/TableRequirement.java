package dev.isobar.components.sql;

import dev.isobar.api.Field;
import dev.isobar.api.Secrets;
import dev.isobar.api.Type;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.service.Requirement;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a SQL sink or lookup needs of its database: a driver, the table, and the columns. */
public final class TableRequirement implements Requirement {
    private final SqlTable table;
    private final List<Field> written = new ArrayList<>();
    private List<String> key = List.of();
    private List<String> read = List.of();
    private boolean creating;

    public TableRequirement(SqlTable table) {
        this.table = table;
    }

    /** A field that a sink writes. */
    public TableRequirement field(String name, Type type) {
        written.add(new Field(name, type, false));
        return this;
    }

    public TableRequirement optionalField(String name, Type type) {
        written.add(new Field(name, type, true));
        return this;
    }

    public TableRequirement upsertBy(List<String> keyFields) {
        key = keyFields;
        return this;
    }

    public TableRequirement creatingTheTable() {
        creating = true;
        return this;
    }

    /** The columns that a lookup compares or reads. */
    public TableRequirement reading(List<String> keyColumns, WantedFields wanted) {
        read = Stream.concat(keyColumns.stream(), wanted.titles().stream()).toList();
        return this;
    }

    @Override
    public Optional<Shortfall> check(Secrets secrets, boolean workersAreHere) throws IOException {
        JdbcUrl url = new JdbcUrl(secrets.reveal(table.database().url()));
        if (!url.hasDriver()) {
            return Optional.of(url.usualDriver()
                    .map(library -> new Shortfall(
                            Kind.DRIVER,
                            "The project has no JDBC driver for "
                                    + table.database().url(),
                            List.of(library)))
                    .orElseGet(() -> new Shortfall(Kind.OTHER, table.database().noDriver(), List.of())));
        }
        if (!url.reachesTheWorkersDatabase(workersAreHere)) {
            return Optional.empty();
        }
        try {
            return table.openOrMismatch(secrets, open -> {
                try (open) {
                    return shortfall(open);
                }
            });
        } catch (SqlTable.Mismatch e) {
            return Optional.of(new Shortfall(Kind.OTHER, String.valueOf(e.getMessage()), List.of()));
        }
    }

    private Optional<Shortfall> shortfall(OpenTable open) throws SQLException, IOException {
        if (!open.exists()) {
            if (creating) {
                // Fails for a type or a name that this database cannot have.
                open.createStatement(written, key);
                return Optional.empty();
            }
            return Optional.of(new Shortfall(
                    Kind.TABLE,
                    "There is no table " + table.name() + " in "
                            + table.database().url(),
                    List.of()));
        }
        open.columns(read);
        List<Field> missing = open.withoutColumn(written);
        if (missing.isEmpty()) {
            return Optional.empty();
        }
        String lack = String.valueOf(
                open.lacks(missing.stream().map(Field::name).toList()).getMessage());
        if (missing.stream().anyMatch(field -> key.contains(field.name()))) {
            throw new SqlTable.Mismatch(
                    lack
                            + ". The rows that are there would have no value for a new column of the key, so change the table yourself, or name a new one");
        }
        List<String> statements = new ArrayList<>();
        for (Field field : missing) {
            statements.add(open.addStatement(field));
        }
        return Optional.of(new Shortfall(Kind.COLUMNS, lack, statements));
    }

    @Override
    public void addColumns(Secrets secrets, Predicate<String> agreed) throws IOException {
        List<String> statements = missingColumns(secrets);
        if (!statements.stream().allMatch(agreed)) {
            throw new IOException(table.place() + " has changed in the meantime, so no column was added. Try again");
        }
        table.open(secrets, open -> {
            try (open) {
                for (String statement : statements) {
                    open.dialect().sql.execute(statement);
                }
                return statements;
            }
        });
        if (!missingColumns(secrets).isEmpty()) {
            throw new IOException(table.place() + " still lacks a column after " + String.join("; ", statements));
        }
    }

    private List<String> missingColumns(Secrets secrets) throws IOException {
        return table.open(secrets, open -> {
            try (open) {
                return shortfall(open).map(Shortfall::remedy).orElse(List.of());
            }
        });
    }
}
