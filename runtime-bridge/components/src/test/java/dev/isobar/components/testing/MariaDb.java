package dev.isobar.components.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/**
 * A MariaDB server on loopback, with the user {@code isobar} and {@link Given#PASSWORD}. It is set up as unhelpfully as a
 * user's may be: Latin-1, no strict mode, MyISAM, and a zone that is not UTC.
 */
public final class MariaDb implements AutoCloseable {
    private final Path program = Programs.find("mariadbd", Path.of("/usr/sbin"));
    private final Path installer = Programs.find("mariadb-install-db");
    private final Path folder = Files.createTempDirectory("isobar-mariadb");
    private final int port = Programs.freePort();
    private Process server;

    public MariaDb() throws Exception {
        Programs.run(folder, command(installer, "--skip-test-db", "--skip-name-resolve"));
        Files.writeString(folder.resolve("init.sql"), """
                CREATE DATABASE IF NOT EXISTS shop;
                GRANT ALL ON *.* TO isobar@'127.0.0.1' IDENTIFIED BY '%s';
                """.formatted(Given.PASSWORD.replace("\\", "\\\\")));
        start();
    }

    private List<String> command(Path executable, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                executable.toString(),
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--innodb-log-file-size=8M",
                "--innodb-buffer-pool-size=32M",
                // Without syncs, a commit survives the end of the process, but not of the machine.
                "--debug-no-sync",
                "--innodb-flush-method=nosync",
                "--innodb-flush-log-at-trx-commit=2"));
        if (Programs.isRoot()) {
            command.add("--user=root");
        }
        command.addAll(List.of(arguments));
        return command;
    }

    public void start() throws Exception {
        server = Programs.start(
                folder,
                command(
                        program,
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--socket=" + folder.resolve("socket"),
                        "--skip-name-resolve",
                        "--init-file=" + folder.resolve("init.sql"),
                        "--character-set-server=latin1",
                        "--sql-mode=",
                        "--default-storage-engine=MyISAM",
                        "--default-time-zone=+02:00"));
        Await.until(() -> Postgres.query(url(), "isobar", Given.PASSWORD, "SELECT 1"));
    }

    /** As in a crash. */
    public void stop() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    public String url() {
        return "jdbc:mariadb://127.0.0.1:" + port + "/shop";
    }

    @Override
    public void close() throws IOException, InterruptedException {
        stop();
        PathUtils.deleteDirectory(folder);
    }
}
