package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.Postgres;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Exact results on real Storm, Kafka and PostgreSQL, through the command line: no fault changes a row. */
class ExactResultsTest {
    private static final int RECORDS = 210_000;
    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");

    /** The records that the bad build gets. Their time stands still, since a window that it closed would be wrong for good. */
    private static final int BAD_FROM = 150_000;

    private static final int BAD_TO = 165_000;

    private static final String TOPOLOGY = """
            isobar: 1
            parameters: {tasks: 2, losing: false}
            config: {topology.workers: 2, topology.message.timeout.secs: 6, topology.max.spout.pending: 4000}
            components:
              orders:
                type: kafka-source
                executors: ${tasks}
                properties:
                  servers: KAFKA
                  topic: orders
                  group: shop
                  fields: [{name: id, type: long}, {name: shop, type: string}, {name: at, type: timestamp}, {name: price, type: long}]
              tax:
                type: java-bolt
                executors: ${tasks}
                inputs: [{from: orders}]
                properties:
                  class: shop.Tax
                  arguments: [{value: '${losing}'}]
                  streams: [{name: default, fields: 'id: long, shop: string, at: timestamp, gross: long'}]
              minutes:
                type: aggregate
                executors: ${tasks}
                inputs: [{from: tax, grouping: fields, fields: [shop]}]
                properties: {key: [shop], time: at, figures: [{name: n}, {name: total, function: sum, of: gross}]}
              count:
                type: count
                executors: ${tasks}
                inputs: [{from: tax, grouping: fields, fields: [shop]}]
                properties: {key: [shop], as: n}
              taxed: {type: sql-sink, executors: '${tasks}', inputs: [{from: tax}], properties: {POSTGRES, table: taxed}}
              by-minute: {type: sql-sink, inputs: [{from: minutes}], properties: {POSTGRES, table: by_minute, key: [shop, window_start]}}
              each-minute: {type: sql-sink, inputs: [{from: minutes}], properties: {POSTGRES, table: each_minute}}
              totals:
                type: sql-sink
                executors: ${tasks}
                inputs: [{from: count, grouping: fields, fields: [shop]}]
                properties: {POSTGRES, table: totals, key: [shop]}
              counts: {type: kafka-sink, executors: '${tasks}', inputs: [{from: count}], properties: {servers: KAFKA, topic: counts, key: shop}}
            """;

    private static final String BOLT = """
            package shop;

            import org.apache.storm.topology.BasicOutputCollector;
            import org.apache.storm.topology.OutputFieldsDeclarer;
            import org.apache.storm.topology.base.BaseBasicBolt;
            import org.apache.storm.tuple.Fields;
            import org.apache.storm.tuple.Tuple;
            import org.apache.storm.tuple.Values;

            public class Tax extends BaseBasicBolt {
                private final boolean losing;

                public Tax(boolean losing) {
                    this.losing = losing;
                }

                @Override
                public void execute(Tuple in, BasicOutputCollector out) {
                    if (!losing || in.getLong(0) % 2 == 0) {
                        out.emit(new Values(in.getValue(0), in.getValue(1), in.getValue(2), in.getLong(3) * 119 / 100));
                    }
                }

                @Override
                public void declareOutputFields(OutputFieldsDeclarer declarer) {
                    declarer.declare(new Fields("id", "shop", "at", "gross"));
                }
            }
            """;

    private record Order(long id, String shop, Instant at, long price) {
        long gross() {
            return price * 119 / 100;
        }

        String json() {
            return "{\"id\":%d,\"shop\":\"%s\",\"at\":\"%s\",\"price\":%d}".formatted(id, shop, at, price);
        }
    }

    @TempDir
    Path folder;

    @AutoClose
    private Postgres postgres;

    @AutoClose
    private KafkaBroker kafka;

    private final List<Order> orders = orders();
    private int sent;
    private CommandResult.User user;

    /** Each is out of order by up to 3 s. The last three, one to a partition, take time past all the others' windows. */
    private static List<Order> orders() {
        Random random = new Random(13);
        List<Order> orders = new ArrayList<>();
        for (int id = 0; id < RECORDS + 3; id++) {
            int tick = id - Math.max(0, Math.min(id, BAD_TO) - BAD_FROM);
            Instant at = id < RECORDS
                    ? START.plusMillis(30_000 + 50L * tick - random.nextInt(3_000))
                    : START.plus(Duration.ofDays(1));
            orders.add(new Order(id, "shop-" + random.nextInt(40), at, 100 + random.nextInt(9_900)));
        }
        return orders;
    }

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void everyRowEqualsTheBatchCalculationAfterCrashesARescaleAndARollback() throws Exception {
        postgres = new Postgres();
        kafka = new KafkaBroker();
        kafka.createTopic("orders", 3);
        kafka.createTopic("counts", 2);
        Path project = project();
        user = new CommandResult.User(new Home(folder.resolve("home")));
        user.environment.put("ISOBAR_SECRET_DB", Given.PASSWORD);
        try (Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.digest(storm, folder, "ops", "pa55")) {
            user.isobar("cluster", "add", "prod", "--nimbus", nimbus.address(), "--nimbus-user", "ops");
            user.typing("pa55").isobar("cluster", "login", "prod");
            sendUpTo(30_000);
            onProd("submit", project);

            awaitTaxed(5_000);
            killWorker(storm, 0);
            sendUpTo(60_000);
            awaitTaxed(35_000);
            killWorker(storm, 1);
            sendUpTo(90_000);
            awaitTaxed(65_000);
            postgres.stop();
            sendUpTo(120_000);
            postgres.start();
            awaitTaxed(95_000);
            onProd("submit", project, "--set", "tasks=3", "--replace", "--wait", "0s", "--prove", "0s");
            sendUpTo(BAD_FROM);
            awaitTaxed(BAD_FROM);

            onProd(
                    "submit",
                    project,
                    "--set",
                    "tasks=3",
                    "--set",
                    "losing=true",
                    "--replace",
                    "--wait",
                    "0s",
                    "--prove",
                    "0s");
            sendUpTo(BAD_TO);
            awaitTaxed((BAD_FROM + BAD_TO) / 2);
            // It reads the bad build's records again, which proves it.
            onProd("rollback", "shop", "--yes", "--wait", "0s", "--prove", "1s");
            sendUpTo(orders.size());

            awaitTaxed(orders.size());
            List<String> minutes = minutes();
            Await.until(() -> assertThat(count("each_minute")).isGreaterThanOrEqualTo(minutes.size()));
            Await.until(() -> assertSame(postgres.query(byMinute("by_minute")), minutes));
            assertRunningCounts();

            // Last, when all has been written, so that a row which came twice would show.
            assertSame(postgres.query(byMinute("each_minute")), minutes);
            assertSame(
                    postgres.query("select id, shop, gross from taxed"),
                    orders.stream()
                            .map(order -> order.id() + "|" + order.shop() + "|" + order.gross())
                            .toList());
        }
    }

    private Path project() throws IOException {
        Path project = folder.resolve("shop");
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/java/shop")).resolve("Tax.java"), BOLT);
        Files.writeString(
                project.resolve("shop.topology.yaml"),
                TOPOLOGY.replace("KAFKA", "'" + kafka.servers() + "'")
                        .replace(
                                "POSTGRES",
                                "database: '" + postgres.url() + "', user: isobar, password: '${secret:db}'"));
        return project;
    }

    private void onProd(Object... arguments) {
        CommandResult shell = user.isobar(Stream.concat(Stream.of(arguments), Stream.of("--cluster", "prod"))
                .toArray());
        assertThat(shell.status()).as(shell.err()).isZero();
    }

    /** In parts, so that records are under way at each fault however fast the machine is. */
    private void sendUpTo(int end) {
        kafka.send("orders", orders.subList(sent, end).stream().map(Order::json).toList());
        sent = end;
    }

    private long count(String table) throws SQLException {
        return Long.parseLong(postgres.query("select count(*) from " + table).get(0));
    }

    private void awaitTaxed(long rows) throws Exception {
        Await.until(() -> assertThat(count("taxed")).isGreaterThanOrEqualTo(rows));
    }

    /** A worker that has just lost its peer or its port may not be there, so it waits for two. */
    private static void killWorker(Sandbox storm, int index) throws Exception {
        String option = "-Dstorm.id=" + storm.cluster().find("shop").id();
        Await.until(() -> {
            List<ProcessHandle> workers = ProcessHandle.current()
                    .descendants()
                    .filter(process -> process.info().commandLine().orElse("").contains(option))
                    .sorted(Comparator.comparing(
                            process -> process.info().commandLine().orElse("").replaceFirst(".*-Dworker.port=", "")))
                    .toList();
            assertThat(workers).hasSize(2);
            assertThat(workers.get(index).destroyForcibly()).isTrue();
        });
    }

    private static String byMinute(String table) {
        return "select shop, extract(epoch from window_start)::bigint, n, total from " + table;
    }

    private List<String> minutes() {
        return orders.subList(0, RECORDS).stream()
                .collect(Collectors.groupingBy(
                        order -> order.shop() + "|" + order.at().getEpochSecond() / 60 * 60,
                        Collectors.summarizingLong(Order::gross)))
                .entrySet()
                .stream()
                .map(minute -> minute.getKey() + "|" + minute.getValue().getCount() + "|"
                        + minute.getValue().getSum())
                .toList();
    }

    private void assertRunningCounts() throws Exception {
        Map<String, Long> totals = new HashMap<>();
        List<String> updates = orders.stream()
                .map(order ->
                        "{\"shop\":\"%s\",\"n\":%d}".formatted(order.shop(), totals.merge(order.shop(), 1L, Long::sum)))
                .toList();
        List<String> last = totals.entrySet().stream()
                .map(total -> total.getKey() + "|" + total.getValue())
                .toList();
        Await.until(() -> assertSame(postgres.query("select shop, n from totals"), last));
        Await.until(() -> assertSame(kafka.committedMessages("counts"), updates));
    }

    /** In any order. It names only the first few that differ, with how many too many there are of each. */
    private static void assertSame(List<String> actual, List<String> expected) {
        Map<String, Integer> surplus = new TreeMap<>();
        actual.forEach(row -> surplus.merge(row, 1, Integer::sum));
        expected.forEach(row -> surplus.merge(row, -1, Integer::sum));
        surplus.values().removeIf(count -> count == 0);
        assertThat(surplus.entrySet().stream().limit(10))
                .as("%d rows differ", surplus.size())
                .isEmpty();
    }
}
