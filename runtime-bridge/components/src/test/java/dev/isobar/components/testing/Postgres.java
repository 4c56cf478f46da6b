package dev.isobar.components.testing;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** A PostgreSQL server on loopback, with the user {@code isobar} and {@link Given#PASSWORD}. */
public final class Postgres implements AutoCloseable {
    private final Path programs =
            requireNonNull(Programs.find("initdb", debianFolders()).toRealPath().getParent());
    private final Path folder = Files.createTempDirectory("isobar-postgres");
    private final int port = Programs.freePort();
    private Process server;

    public Postgres() throws Exception {
        Files.writeString(folder.resolve("password"), Given.PASSWORD);
        if (Programs.isRoot()) {
            Programs.run(folder, List.of("chown", "-R", "nobody", "."));
        }
        Programs.run(
                folder,
                command(
                        "initdb",
                        "-U",
                        "isobar",
                        "-A",
                        "scram-sha-256",
                        "--pwfile=password",
                        "-E",
                        "UTF8",
                        "--no-locale",
                        "--no-sync"));
        start();
    }

    private static Path[] debianFolders() {
        return Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .map(version -> version.toPath().resolve("bin"))
                .toArray(Path[]::new);
    }

    /** PostgreSQL refuses to run as root. */
    private List<String> command(String program, String... arguments) {
        List<String> command = new ArrayList<>(
                Programs.isRoot()
                        ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups")
                        : List.of());
        command.addAll(List.of(programs.resolve(program).toString(), "-D", "data"));
        command.addAll(List.of(arguments));
        return command;
    }

    public void start() throws Exception {
        server = Programs.start(
                folder, command("postgres", "-h", "127.0.0.1", "-p", String.valueOf(port), "-k", "", "-F"));
        Await.until(() -> query("SELECT 1"));
    }

    /** As in a crash. */
    public void stop() throws IOException, InterruptedException {
        Programs.run(folder, command("pg_ctl", "stop", "-m", "immediate"));
        server.waitFor();
    }

    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    public List<String> query(String sql) throws SQLException {
        return query(url(), "isobar", Given.PASSWORD, sql);
    }

    /** Each row of any database's answer, with bars between its values. */
    public static List<String> query(String url, String user, String password, String sql) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url, user, password);
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    StringJoiner line = new StringJoiner("|");
                    for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                        line.add(rows.getString(i));
                    }
                    lines.add(line.toString());
                }
            }
        }
        return lines;
    }

    @Override
    public void close() throws IOException, InterruptedException {
        if (server.isAlive()) {
            stop();
        }
        PathUtils.deleteDirectory(folder);
    }
}
