package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.Connector;
import dev.isobar.model.declaration.CoreLibraries;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.StoreLogin;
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
    Property USER =
            Property.optional("user", "User", Kind.TEXT, "For a JDBC URL.").foldedUnder(FoldTitles.LOGIN);
    Property PASSWORD = Property.optional("password", "Password", Kind.SECRET, "For a JDBC URL.")
            .foldedUnder(FoldTitles.LOGIN);
    Property TABLE =
            Property.required("table", "Table", Kind.TEXT, "Such as orders, or sales.orders in another schema.");

    @Override
    default Optional<String> embeddedFile(Values values) {
        return Optional.of(values.text(DATABASE)).filter(database -> !Values.isAddress(database));
    }

    @Override
    default Optional<StoreLogin> stateStore(Values values) {
        return Optional.of(new StoreLogin(values.resolved(DATABASE), values.resolved(USER), values.resolved(PASSWORD)))
                .filter(login -> login.url().text().startsWith("jdbc:postgresql:"));
    }

    static void checkDatabase(Values values, BiConsumer<Property, String> fault) {
        String database = values.text(DATABASE);
        if (!Values.isAddress(database) && database.contains(";")) {
            fault.accept(DATABASE, "H2 cannot open a file whose path has a semicolon: " + database);
        } else if (Values.isAddress(database) && !database.matches("(?s)(jdbc:|\\$\\{secret:).*")) {
            fault.accept(DATABASE, "A database's URL starts with jdbc:, as in jdbc:postgresql://localhost/shop");
        }
    }

    @Override
    default Optional<Property> subject() {
        return Optional.of(TABLE);
    }

    @Override
    default Optional<ConnectionType> namedAs() {
        return Optional.of(new ConnectionType("sql", List.of(DATABASE, USER, PASSWORD)));
    }

    @Override
    default List<Property> connection() {
        return List.of(DATABASE, USER, PASSWORD, TABLE);
    }

    @Override
    default String client(Values values, Code code) {
        String database = embeddedFile(values)
                .map(file -> code.builtIn("sql.Database") + ".embedded(" + code.text(values, DATABASE) + ")"
                        + (about().role() == Role.SINK || code.mayWrite(file) ? "" : ".readOnly()"))
                .orElseGet(() -> code.create(
                        "sql.Database",
                        code.text(values, DATABASE),
                        code.text(values, USER),
                        code.text(values, PASSWORD)));
        return code.create("sql.SqlTable", database, code.text(values, TABLE));
    }

    @Override
    default boolean hasRequirement() {
        return true;
    }

    @Override
    default boolean needsProjectLibraries(Values values) {
        return embeddedFile(values).isEmpty() && !values.text(DATABASE).matches("(?s)jdbc:(h2|postgresql):.*");
    }

    /** If the whole URL is a secret, the database is unknown, so both drivers are packed. */
    @Override
    default List<MavenArtifact> libraries(Values values) {
        String database = values.text(DATABASE);
        boolean unknown = database.startsWith("${");
        List<MavenArtifact> drivers = new ArrayList<>();
        if (unknown || database.startsWith("jdbc:h2:") || embeddedFile(values).isPresent()) {
            drivers.add(CoreLibraries.H2);
        }
        if (unknown || database.startsWith("jdbc:postgresql:")) {
            drivers.add(CoreLibraries.POSTGRES);
        }
        return drivers;
    }
}
