package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Programs;
import dev.isobar.workflows.home.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseCommandsTest {
    @TempDir
    Path folder;

    @Test
    void aRunAddsAMissingDriverAndColumnOnlyWhenToldTo() throws Exception {
        String url = "jdbc:sqlite:" + folder.resolve("shop.db");
        Postgres.query(url, "", "", "create table orders (id bigint primary key)");
        Files.writeString(folder.resolve("in.csv"), "id,total\n1,12345678901234567.89\n");
        Path file = Files.writeString(folder.resolve("shop.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: id, type: long}, {name: total, type: decimal}]}}
                  save: {type: sql-sink, inputs: [{from: in}], properties: {database: '%s', table: orders, key: [id]}}
                """.formatted(url));
        CommandResult.User user = new CommandResult.User(new Home(folder.resolve("home")));
        assertThat(user.isobar("check", file).status()).isZero();

        CommandResult noDriver = user.isobar("run", file, "--until-done", "--yes");
        assertThat(noDriver.status()).isEqualTo(1);
        assertThat(noDriver.err())
                .contains("save: The project has no JDBC driver", "org.xerial:sqlite-jdbc", "--add-driver");
        assertThat(folder.resolve("pom.xml")).doesNotExist();

        CommandResult noColumn = user.isobar("run", file, "--until-done", "--yes", "--add-driver");
        assertThat(noColumn.status()).isEqualTo(1);
        assertThat(noColumn.err())
                .contains("no column for total", "ALTER TABLE \"orders\" ADD \"total\" DECIMAL TEXT;", "--add-columns");
        assertThat(folder.resolve("pom.xml")).content().contains("<artifactId>sqlite-jdbc</artifactId>");
        assertThat(Postgres.query(url, "", "", "select name from pragma_table_info('orders')"))
                .containsExactly("id");

        // The check comes before Nimbus is contacted, so none need listen.
        user.isobar(
                "cluster",
                "add",
                "here",
                "--nimbus",
                "127.0.0.1:" + Programs.freePort(),
                "--state-url",
                "file:" + folder.resolve("state"));
        CommandResult submit = user.isobar("submit", file, "--cluster", "here", "--replace");
        assertThat(submit.status()).isEqualTo(1);
        assertThat(submit.err()).contains("no column for total", "--add-columns");

        CommandResult done = user.isobar("run", file, "--until-done", "--add-columns");
        assertThat(done.status()).as(done.err()).isZero();
        assertThat(Postgres.query(url, "", "", "select * from orders")).containsExactly("1|12345678901234567.89");
    }
}
