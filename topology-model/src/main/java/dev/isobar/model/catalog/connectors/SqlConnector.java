package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Connector;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** What the SQL sink and lookup have in common. */
public interface SqlConnector extends Connector {
    Property DATABASE = Property.required(
                    "database",
                    "Database",
                    Kind.LOCATION,
                    "The file of an embedded H2 database, or a JDBC URL such as jdbc:postgresql://localhost/shop.")
            .orElse("results.mv.db");
    Property USER = Property.optional("user", "User", Kind.TEXT, "For a JDBC URL.");
    Property PASSWORD = Property.optional("password", "Password", Kind.SECRET, "For a JDBC URL.");
    Property TABLE =
            Property.required("table", "Table", Kind.TEXT, "Such as orders, or sales.orders in another schema.");

    /** The file of the embedded database, where it uses that. */
    static Optional<String> embeddedFile(Values values) {
        return Optional.of(values.text(DATABASE)).filter(database -> !Values.isAddress(database));
    }

    static void checkDatabase(Values values, BiConsumer<Property, String> fault) {
        String database = values.text(DATABASE);
        if (embeddedFile(values).isPresent() && database.contains(";")) {
            fault.accept(DATABASE, "H2 cannot open a file whose path has a semicolon: " + database);
        } else if (Values.isAddress(database) && !database.matches("(?s)(jdbc:|\\$\\{secret:).*")) {
            fault.accept(DATABASE, "A database's URL starts with jdbc:, as in jdbc:postgresql://localhost/shop");
        }
    }

    @Override
    default List<Property> connection() {
        return List.of(DATABASE, USER, PASSWORD, TABLE);
    }

    @Override
    default String service(Values values, Code code) {
        String database = embeddedFile(values)
                .map(file -> code.builtIn("sql.Database") + ".embedded(" + JavaText.literal(file) + ")")
                .orElseGet(() -> ConnectorCode.create(
                        code,
                        "sql.Database",
                        ConnectorCode.text(values, DATABASE),
                        ConnectorCode.text(values, USER),
                        ConnectorCode.text(values, PASSWORD)));
        return ConnectorCode.create(code, "sql.SqlTable", database, ConnectorCode.text(values, TABLE));
    }

    @Override
    default boolean needsProjectLibraries(Values values) {
        return embeddedFile(values).isEmpty() && !values.text(DATABASE).matches("(?s)jdbc:(h2|postgresql):.*");
    }

    /** A URL that is all a secret could be either's. */
    @Override
    default List<String> libraries(Values values) {
        String database = values.text(DATABASE);
        boolean unknown = database.startsWith("${");
        List<String> drivers = new ArrayList<>();
        if (unknown || database.startsWith("jdbc:h2:") || embeddedFile(values).isPresent()) {
            drivers.add("org.h2.Driver");
        }
        if (unknown || database.startsWith("jdbc:postgresql:")) {
            drivers.add("org.postgresql.Driver");
        }
        return drivers;
    }
}
