package dev.isobar.components.sql;

import dev.isobar.api.Secrets;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A database by its JDBC URL. The URL and the password may hold secrets, which are filled in only to connect. */
public record Database(String url, String user, String password) implements Serializable {
    private static final String EMBEDDED = "jdbc:h2:file:";
    private static final String FILE_ENDING = ".mv.db";
    private static final int H2_FILE_IN_USE = 90020;
    private static final int TRIES_WHILE_IN_USE = 20;
    static final int CONNECT_SECONDS = 10;
    private static final int ANSWER_MILLIS = 60_000;

    /** An H2 database in one file, which one process at a time can have open. */
    public static Database embedded(String file) {
        String stem = file.endsWith(FILE_ENDING) ? file.substring(0, file.length() - FILE_ENDING.length()) : file;
        return new Database(EMBEDDED + stem + ";TRACE_LEVEL_FILE=0", "", "");
    }

    /** For an embedded database. H2 rewrites its file even for a client that only reads, unless it is opened so. */
    public Database readOnly() {
        return new Database(url + ";ACCESS_MODE_DATA=r", user, password);
    }

    /** The file of an embedded database that has yet to be made. */
    Optional<Path> missingFile() {
        return Optional.of(url)
                .filter(text -> text.startsWith(EMBEDDED))
                .map(text -> Path.of(text.substring(EMBEDDED.length()).split(";", 2)[0] + FILE_ENDING))
                .filter(Files::notExists);
    }

    public Connection connect(Secrets secrets) throws IOException {
        JdbcUrl revealed = new JdbcUrl(secrets.reveal(url));
        try {
            Connection connection = connectOnceFree(revealed.text(), properties(revealed.text(), secrets));
            limitWaits(connection);
            return connection;
        } catch (SQLException e) {
            if (!revealed.hasDriver()) {
                throw new IOException(noDriver());
            }
            if (e.getErrorCode() == H2_FILE_IN_USE) {
                throw new IOException(
                        "A run or another program has the embedded database open, and only one can. Stop it first", e);
            }
            throw Service.failure("Cannot connect to " + url, e);
        }
    }

    String noDriver() {
        return "No JDBC driver takes " + url + ". Mend the URL, or add its driver to the project's libraries";
    }

    private Properties properties(String revealed, Secrets secrets) {
        Properties properties = new Properties();
        if (!user.isEmpty()) {
            properties.setProperty("user", user);
        }
        if (!password.isEmpty()) {
            properties.setProperty("password", secrets.reveal(password));
        }
        if (revealed.startsWith("jdbc:postgresql:")) {
            properties.setProperty("loginTimeout", String.valueOf(CONNECT_SECONDS));
            // So that a string can go into a column of a type such as uuid, jsonb or an enum.
            properties.setProperty("stringtype", "unspecified");
        }
        return properties;
    }

    /** Retries while an embedded database is in use: the previous run's worker releases it a moment after being killed. */
    private static Connection connectOnceFree(String url, Properties properties) throws SQLException {
        for (int tries = 1; ; tries++) {
            try {
                return DriverManager.getConnection(url, properties);
            } catch (SQLException e) {
                if (e.getErrorCode() != H2_FILE_IN_USE || tries == TRIES_WHILE_IN_USE) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
            }
        }
    }

    private static void limitWaits(Connection connection) throws SQLException {
        try {
            connection.setNetworkTimeout(Runnable::run, ANSWER_MILLIS);
        } catch (SQLFeatureNotSupportedException optional) {
            // JDBC leaves it to the driver, whose own time-outs then apply.
        }
    }
}
