package dev.isobar.components.sql;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a JDBC URL says before anything connects to it. Its secrets are filled in, so its text must not be shown. */
final class JdbcUrl {
    /** The libraries that Isobar offers to add. Those for H2 and PostgreSQL come with it. */
    private static final Map<String, String> DRIVERS = Map.of(
            // From 4.0, MariaDB's driver refuses a server without TLS unless the URL says otherwise.
            "jdbc:mariadb:", "org.mariadb.jdbc:mariadb-java-client:3.5.11",
            "jdbc:mysql:", "com.mysql:mysql-connector-j:26.10.0",
            "jdbc:sqlite:", "org.xerial:sqlite-jdbc:3.54.1.0",
            "jdbc:sqlserver:", "com.microsoft.sqlserver:mssql-jdbc:13.6.2.jre11",
            "jdbc:oracle:", "com.oracle.database.jdbc:ojdbc11:23.26.4.0.0");

    /**
     * Loggers to turn off, because they print an unparsable URL with its password. Held here, because a logger loses its
     * level when it is garbage collected.
     */
    private static final List<Logger> URL_LOGGERS = Stream.of(
                    "org.postgresql.Driver", "org.postgresql.util.PGPropertyUtil")
            .map(Logger::getLogger)
            .toList();

    private static final Pattern IN_PROCESS =
            Pattern.compile("(?s)jdbc:(h2:(?!tcp:|ssl:)|sqlite:|hsqldb:(?!\\w+://)|derby:(?!//))(?:file:)?([^;?]*).*");
    private static final Pattern LOOPBACK = Pattern.compile(
            "(?is).*?(//|@)(localhost|127(\\.\\d+){3}|\\[::1])([:/;,?\\\\].*)?|jdbc:postgresql:(?!//).*");

    private final String text;

    JdbcUrl(String text) {
        this.text = text;
        URL_LOGGERS.forEach(logger -> logger.setLevel(Level.OFF));
    }

    String text() {
        return text;
    }

    boolean hasDriver() {
        try {
            DriverManager.getDriver(text);
            return true;
        } catch (SQLException none) {
            return false;
        }
    }

    /** As {@code group:artifact:version}. */
    Optional<String> usualDriver() {
        return DRIVERS.keySet().stream().filter(text::startsWith).findFirst().map(DRIVERS::get);
    }

    /** False also for a file that does not exist, since connecting would create it. */
    boolean reachesTheWorkersDatabase(boolean workersAreHere) {
        return IN_PROCESS.matcher(text).matches()
                ? workersAreHere && file().filter(Files::isRegularFile).isPresent()
                : workersAreHere || !LOOPBACK.matcher(text).matches();
    }

    /** The file of a database inside the process, if the URL gives its whole path. */
    Optional<Path> file() {
        return Optional.of(IN_PROCESS.matcher(text))
                .filter(Matcher::matches)
                .map(url -> new File(url.group(2) + (url.group(1).equals("h2:") ? ".mv.db" : "")))
                .filter(File::isAbsolute)
                .map(File::toPath);
    }

    boolean isH2File() {
        return text.startsWith("jdbc:h2:") && file().isPresent();
    }

    /** For a URL that has a {@link #file}, the same URL with another path. */
    String withFile(Path path) {
        MatchResult url = IN_PROCESS.matcher(text).results().findFirst().orElseThrow();
        return text.substring(0, url.start(2)) + path + text.substring(url.end(2));
    }
}
