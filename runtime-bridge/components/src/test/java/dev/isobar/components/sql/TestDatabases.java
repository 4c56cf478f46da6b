package dev.isobar.components.sql;

import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.MariaDb;
import dev.isobar.components.testing.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;

/** Gives empty databases of each product. A server is started when it is first needed. */
final class TestDatabases implements AutoCloseable {
    enum Product {
        H2,
        POSTGRES,
        MARIADB,
        /** MariaDB's server, through MySQL's driver. */
        MYSQL_DRIVER,
        SQLITE,
        /** Stands for the databases that have no dialect of their own. */
        HSQLDB
    }

    private Postgres postgres;
    private MariaDb mariaDb;
    private Database current;

    Postgres postgres() throws Exception {
        if (postgres == null) {
            postgres = new Postgres();
        }
        return postgres;
    }

    MariaDb mariaDb() throws Exception {
        if (mariaDb == null) {
            mariaDb = new MariaDb();
        }
        return mariaDb;
    }

    /** Makes an empty database the one that {@link #query} and {@link #table} mean. */
    Database use(Product product, Path folder) throws Exception {
        Path file = folder.resolve("results");
        current = switch (product) {
            case H2 -> Database.embedded(file.toString());
            case SQLITE -> new Database("jdbc:sqlite:" + file + "?busy_timeout=60000&synchronous=OFF", "", "");
            case HSQLDB -> new Database("jdbc:hsqldb:mem:" + UUID.randomUUID() + ";hsqldb.tx=mvcc", "SA", "");
            case POSTGRES -> {
                postgres().query("drop schema public cascade; create schema public");
                yield new Database(postgres().url(), "isobar", Given.SECRET);
            }
            case MARIADB, MYSQL_DRIVER -> {
                Postgres.query(mariaDb().url(), "isobar", Given.PASSWORD, "create or replace database shop");
                String url = mariaDb().url();
                yield new Database(
                        product == Product.MARIADB ? url : url.replace("mariadb", "mysql"), "isobar", Given.SECRET);
            }
        };
        return current;
    }

    SqlTable table(String name) {
        return new SqlTable(current, name);
    }

    /** A table that a test creates in MariaDB gets transactions. */
    List<String> query(String sql) throws SQLException {
        boolean needsEngine = current.url().matches("jdbc:(mariadb|mysql):.*") && sql.startsWith("create table");
        return Postgres.query(
                current.url(),
                current.user(),
                Given.SECRETS.reveal(current.password()),
                needsEngine ? sql + " engine=InnoDB" : sql);
    }

    @Override
    public void close() throws IOException, InterruptedException {
        try (Postgres first = postgres;
                MariaDb second = mariaDb) {
            current = null;
        }
    }
}
