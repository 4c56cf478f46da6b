package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Postgres;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.home.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** On real Storm with two workers and PostgreSQL, through Nimbus and a log viewer. */
@Tag("long")
class DeadLettersCommandTest {
    private static final String DRAWING = """
            isobar: 1
            config: {topology.workers: 2}
            components:
              in:
                type: file-source
                properties:
                  path: 'INBOX'
                  watch: true
                  fields: [{name: id, type: long}, {name: who, type: string}, {name: total, type: decimal%s}]
              named:
                type: sql-lookup
                inputs: [{from: in}]
                properties: {POSTGRES, table: names, key: [{field: who}], fields: [{name: name, type: string}], cache-time: 0s}
              orders: {type: sql-sink, inputs: [{from: named}], properties: {POSTGRES, table: orders, key: [id]}}
              count: {type: count, executors: 2, inputs: [{from: named, grouping: fields, fields: [who]}], properties: {key: [who]}}
              counts: {type: sql-sink, inputs: [{from: count}], properties: {POSTGRES, table: counts, key: [who]}}
              all: {type: sql-sink, inputs: [{from: in}], properties: {POSTGRES, table: seen}}
            """;

    /** Order 2 is changed by a later record, and order 5 by two that are both rejected. */
    private static final String ORDERS = """
            id,who,total
            1,ann,1.00
            2,bob-7f3a,2.00
            2,ann,2.50
            3,ann,NA
            4,ann,\u001b[2J\u009b0m
            5,bob-7f3a,5.00
            5,bob-7f3a,5.50
            """;

    @TempDir
    Path folder;

    private CommandResult.User user;

    private CommandResult letters(Object... args) {
        return user.isobar(Stream.concat(Stream.of("dead-letters", "--cluster=prod", "shop"), Stream.of(args))
                .toArray());
    }

    private static void succeeds(CommandResult result) {
        assertThat(result.status()).as(result.out() + result.err()).isZero();
    }

    @Test
    @Timeout(900)
    void lettersAreRedrivenOnceAfterANewRowAndAfterARedeploy() throws Exception {
        try (Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.plain(storm);
                RecordingViewer viewer = new RecordingViewer(storm.workerLogs());
                Postgres postgres = new Postgres()) {
            user = new CommandResult.User(new Home(folder.resolve("home")));
            String mapping = "127.0.0.1=" + viewer.address();
            user.isobar("cluster", "add", "prod", "--nimbus", nimbus.address(), "--map-host", mapping);
            user.isobar("cluster", "add", "look", "--nimbus", nimbus.address(), "--map-host", mapping, "--read-only");
            postgres.query("create role shop superuser login password '" + Given.PASSWORD + "'");
            postgres.query("create table names as select 'ann' as who, 'Ann' as name");
            succeeds(user.typing(Given.PASSWORD).isobar("secret", "set", "db", "--cluster=prod"));
            Path inbox = Files.createDirectory(folder.resolve("inbox"));
            Files.writeString(inbox.resolve("orders.csv"), ORDERS);
            String drawing = DRAWING.replace("INBOX", inbox.toString())
                    .replace("POSTGRES", "database: '" + postgres.url() + "', user: shop, password: '${secret:db}'");
            Path project = Files.createDirectory(folder.resolve("shop")).resolve("shop.topology.yaml");
            Files.writeString(project, drawing.formatted(""));
            postgres.query("create table orders (id bigint primary key, who text, total numeric, name text)");
            postgres.query("create table seen (id bigint, who text, total numeric)");
            succeeds(user.isobar("submit", "--cluster=prod", project));
            Await.until(() -> {
                assertThat(postgres.query("select count(*) from seen")).containsExactly("5");
                assertThat(letters().out()).contains("3 waiting", "orders.csv:5", "orders.csv:6", "bob-7f3a");
            });
            assertThat(letters().out() + letters("--json").out()).doesNotContain("\u001b", "\u009b");
            assertThat(user.isobar("dead-letters", "--cluster=look", "shop", "--redrive", "--yes")
                            .err())
                    .contains("read-only");
            assertThat(letters("--redrive").err()).contains("Nothing was changed");

            postgres.query("insert into names values ('bob-7f3a', 'Bob')");
            Await.until(() -> {
                CompletableFuture<CommandResult> secondUser =
                        CompletableFuture.supplyAsync(() -> letters("--redrive", "--yes", "--card=named"));
                letters("--redrive", "--yes", "--card=named");
                secondUser.join();
                assertThat(letters("--all", "--card=named").out()).contains("2 done");
            });
            assertThat(letters("--card=orders").out()).contains("may be newer", "1 rejected again", "orders.csv:3");

            Files.writeString(project, drawing.formatted(", optional: true"));
            succeeds(user.isobar("submit", "--cluster=prod", project, "--replace", "--prove=0s", "--wait=2s"));
            CommandResult decoded = letters("--redrive", "--yes", "--card=in", "--json");
            assertThat(decoded.status()).isOne();
            assertThat(decoded.out()).contains("\"done\"", "\"rejected-again\"");

            assertThat(postgres.query("select id || ' ' || coalesce(total::text, '-') from orders order by id"))
                    .containsExactly("1 1.00", "2 2.50", "3 -", "5 5.50");
            assertThat(postgres.query("select who || ' ' || count from counts order by who"))
                    .containsExactly("ann 3", "bob-7f3a 3");
            assertThat(postgres.query("select count(*) from seen")).containsExactly("6");

            assertThat(letters("--overwrite").err()).contains("goes with --redrive");
            succeeds(letters("--redrive", "--overwrite", "--yes", "--card=orders"));
            assertThat(postgres.query("select who from orders where id = 2")).containsExactly("bob-7f3a");

            String run = storm.cluster().find("shop").id();
            assertThat(storm.cluster().read(run).config().toString()).doesNotContain("bob-7f3a");
            assertThat(storm.workerLogs().resolveSibling("daemon.log"))
                    .content()
                    .doesNotContain("bob-7f3a", "orders.csv");
        }
    }
}
