package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.app.cli.OnCallDesk.Scraped;
import dev.isobar.app.cli.OrdersBuilds.Kind;
import dev.isobar.app.cli.RecordingViewer.Read;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.TaskProgress;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.Postgres;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.daemon.SandboxTimings;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Faults in turn under {@code isobar watch}, on a real Storm with stock intervals, Kafka and PostgreSQL. Each fault has
 * a topology of its own, so that the next need not wait out the minute that a recovery takes.
 *
 * <p>The seconds to each verdict are printed. What is asserted is how long the fault had lasted in the last report that
 * Isobar read and did not yet give the verdict for. A slow machine reads less often, which cannot lengthen that time,
 * while a higher threshold does.
 */
@DisabledOnOs(OS.WINDOWS)
class FaultDrillTest {
    private static final Duration PROMISE = Duration.ofSeconds(20);
    private static final Duration WATCH_POLL = Duration.ofSeconds(2);
    private static final Duration DEPLOY_POLL = Duration.ofSeconds(1);
    private static final List<String> SHOPS = List.of("killed", "stalled", "blocked");
    private static final List<Kind> BUILDS =
            Stream.concat(Stream.of(Kind.GOOD), Kind.BAD.stream()).toList();
    private static final String UNHEARD = Kind.GOOD.topology();
    private static final String SHOP = """
            isobar: 1
            config: {topology.workers: %4$d, topology.bolt.wait.progressive.level2.count: 5}
            components:
              sales:
                type: kafka-source
                properties:
                  servers: '%2$s'
                  topic: %1$s
                  group: %1$s
                  fields: [{name: shop, type: string}, {name: at, type: timestamp}, {name: price, type: long}]
              seconds:
                type: aggregate
                inputs: [{from: sales, grouping: fields, fields: [shop]}]
                properties:
                  {key: [shop], window: 1s, lateness: 0s, time: at, figures: [{name: n}, {name: total, function: sum, of: price}]}
              table:
                type: sql-sink
                inputs: [{from: seconds}]
                properties: {database: '%3$s', user: isobar, password: '${secret:db}', table: %1$s}
            """;

    @TempDir
    Path folder;

    private final List<AutoCloseable> started = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private Postgres postgres;
    private SalesFeed feed;
    private Sandbox storm;
    private OrdersBuilds builds;
    private CommandResult.User developer;
    private RecordingViewer developersViewer;
    private RecordingViewer watchsViewer;
    private OnCallDesk desk;
    private Instant healthyAt;

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void eachFaultGetsItsVerdictWithin20SecondsAndAlertsOnce() throws Exception {
        startHealthy();

        killAWorker();
        cutOffTheProbe();
        stallASink();
        blockAPartition();
        deployEachBuild();

        List<String> alerting = Stream.concat(SHOPS.stream(), Kind.BAD.stream().map(Kind::topology))
                .toList();
        List<String> expected = Stream.concat(
                        alerting.stream().map(name -> "breach " + name), Stream.of("topology_unseen null"))
                .flatMap(incident -> Stream.of(incident + " firing", incident + " recovered"))
                .toList();
        Await.until(() -> assertThat(notices()).containsAll(expected));
        List<String> rows = feed.finish();
        for (String shop : SHOPS) {
            Await.until(() -> assertThat(postgres.query(
                            "select extract(epoch from window_start)::bigint, shop, n, total from " + shop))
                    .containsExactlyInAnyOrderElementsOf(rows));
        }
        assertThat(notices()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(troubles("killed")).containsExactly("worker-down");
        assertThat(troubles("stalled")).containsExactly("sink-stalled");
        assertThat(String.join(" ", troubles("blocked"))).matches("(split-stuck )?watermark-held");
        assertThat(troubles(UNHEARD)).isEmpty();
    }

    @AfterEach
    void stop() throws Exception {
        threads.shutdownNow();
        threads.awaitTermination(3, TimeUnit.MINUTES);
        if (desk != null) {
            System.out.println(Files.readString(folder.resolve("watch.txt")));
            desk.changes().forEach(System.out::println);
        }
        for (int i = started.size() - 1; i >= 0; i--) {
            started.get(i).close();
        }
    }

    private void startHealthy() throws Exception {
        Future<Sandbox> starting = threads.submit(() -> Sandbox.start(folder.resolve("storm"), SandboxTimings.STOCK));
        KafkaBroker kafka;
        try {
            postgres = closedLater(new Postgres());
            kafka = closedLater(new KafkaBroker());
            feed = closedLater(new SalesFeed(kafka, SHOPS));
        } finally {
            storm = closedLater(starting.get());
        }
        FrontDoor nimbus = closedLater(FrontDoor.digest(storm, folder, "ops", "pa55"));
        developersViewer = closedLater(new RecordingViewer(storm.workerLogs()));
        watchsViewer = closedLater(new RecordingViewer(storm.workerLogs()));
        // They share no home, as when a build server deploys.
        developer = user("developer", nimbus, developersViewer);
        CommandResult.User operator = user("home", nimbus, watchsViewer);
        desk = closedLater(new OnCallDesk(folder, operator.environment));

        developer.environment.put("ISOBAR_SECRET_DB", Given.PASSWORD);
        for (String shop : SHOPS) {
            Path project = Files.createDirectory(folder.resolve(shop));
            Files.writeString(
                    project.resolve(shop + ".topology.yaml"),
                    SHOP.formatted(shop, kafka.servers(), postgres.url(), shop.equals("killed") ? 2 : 1));
            succeeds(developer.isobar("submit", "--cluster", "prod", project));
        }
        builds = new OrdersBuilds(folder);
        for (Kind kind : BUILDS) {
            storm.cluster().submit(builds.good(kind.topology()), (bytes, total) -> {});
        }
        List<String> all = Stream.concat(SHOPS.stream(), BUILDS.stream().map(Kind::topology))
                .toList();
        // One by one first, so that a slow machine has the full patience for each.
        for (String name : all) {
            Await.until(() ->
                    assertThat(desk.verdicts(name)).anyMatch(one -> one.cause().equals("progressing")));
        }
        Await.until(() -> assertThat(all)
                .allSatisfy(name -> assertThat(desk.verdicts(name)).last().returns("progressing", Scraped::cause)));
        for (String name : all) {
            assertThat(storm.cluster().read(id(name)).config().values())
                    .containsEntry("executor.metrics.frequency.secs", "60")
                    .containsEntry("topology.stats.sample.rate", "0.05")
                    .containsEntry("topology.message.timeout.secs", "30")
                    .containsEntry("nimbus.monitor.freq.secs", "10")
                    .containsEntry("supervisor.monitor.frequency.secs", "3")
                    .containsEntry("supervisor.worker.timeout.secs", "30");
        }
        healthyAt = Instant.now();
        // With no duration, even a moment's wrong verdict is an alert.
        succeeds(operator.isobar("alert", "add", "--cluster", "prod", "--for", 0, "--webhook", "ops"));
        Await.until(() -> assertThat(folder.resolve("watch.txt")).content().contains("Alert rules in force: 1"));
    }

    private void killAWorker() throws Exception {
        int port = storm.cluster().read(id("killed")).workers().stream()
                .filter(worker -> worker.tasks().containsKey("table"))
                .findFirst()
                .orElseThrow()
                .worker()
                .port();
        String worker = id("killed") + "/" + port;
        long pid = Long.parseLong(Files.readString(storm.workerLogs().resolve(worker + "/worker.pid"))
                .strip());
        ProcessHandle.of(pid).orElseThrow().destroyForcibly();
        Instant killed = Instant.now();

        awaitVerdict("killed", Map.of("worker-down", ""), killed, worker, read -> Duration.between(killed, read.at()));
        assertThat(awaitAlert("killed", killed).get("text").asText()).contains("The worker on 127.0.0.1:" + port);
    }

    private void cutOffTheProbe() throws Exception {
        watchsViewer.cutOff.add(id(UNHEARD));
        Instant cut = Instant.now();

        // The watch backs off from a log viewer that fails, so another topology's reads show when it has looked.
        awaitVerdict(
                UNHEARD, Map.of("probe-unheard", ""), cut, id("stalled"), read -> Duration.between(cut, read.at()));
    }

    private void stallASink() throws Exception {
        try (Connection rival = DriverManager.getConnection(postgres.url(), "isobar", Given.PASSWORD);
                Statement statement = rival.createStatement()) {
            rival.setAutoCommit(false);
            statement.execute("lock table stalled");
            Instant locked = Instant.now();

            awaitVerdict(
                    "stalled",
                    Map.of("sink-stalled", "table"),
                    locked,
                    id("stalled"),
                    longest(task -> Stream.ofNullable(task.sink()).mapToLong(TaskProgress.Sink::stalledMs)));
            assertThat(awaitAlert("stalled", locked).get("component").asText()).isEqualTo("table");
        }
        // The probe has stayed cut off meanwhile, since that notice is sent only after 15 s.
        assertThat(awaitNotice(notice -> notice.get("kind").asText().equals("topology_unseen"))
                        .get("text")
                        .asText())
                .contains("cannot see " + UNHEARD + ".", "cannot hear the probe");
        watchsViewer.cutOff.clear();
    }

    private void blockAPartition() throws Exception {
        AutoCloseable transaction = feed.block("blocked", 1);
        try (transaction) {
            Instant blocked = Instant.now();

            // The watermark is held only from when a window is due, which is up to a second later.
            awaitVerdict(
                    "blocked",
                    Map.of("split-stuck", "sales", "watermark-held", "seconds"),
                    blocked,
                    id("blocked"),
                    longest(task -> task.splits().stream().mapToLong(TaskProgress.Split::stuckMs)));
            assertThat(awaitAlert("blocked", blocked).get("text").asText()).contains("blocked-1");
            Await.until(() -> assertThat(desk.verdicts("blocked"))
                    .last()
                    .returns("watermark-held", Scraped::cause)
                    .returns("seconds", Scraped::component));
        }
    }

    /** Side by side, since each mostly waits for Storm. */
    private void deployEachBuild() throws Exception {
        Map<Kind, Future<CommandResult>> deploys = new EnumMap<>(Kind.class);
        for (Kind kind : BUILDS) {
            // A bad build gets far longer than the test has, so its end shows that the cause was not waited out.
            Object[] command = builds.redeploy("prod", kind.topology(), kind, kind == Kind.GOOD ? "2s" : "1h");
            deploys.put(kind, threads.submit(() -> developer.isobar(command)));
        }
        assertRolledBack(Kind.TINY_HEAP, deploys.get(Kind.TINY_HEAP).get(), "never-started", "null");
        assertRolledBack(Kind.CRASHES_AT_500, deploys.get(Kind.CRASHES_AT_500).get(), "crashed", "price");
        assertRolledBack(
                Kind.FAILS_EVERY_TUPLE, deploys.get(Kind.FAILS_EVERY_TUPLE).get(), "tuples-failing", "price");
        JsonNode good = succeeds(deploys.get(Kind.GOOD).get()).json();
        assertThat(good.get("outcome").asText()).isEqualTo("proven");
        assertThat(good.get("changes")).isEmpty();
    }

    private void assertRolledBack(Kind kind, CommandResult deploy, String cause, String component) throws Exception {
        String name = kind.topology();
        assertThat(deploy.status()).as(deploy.err()).isOne();
        JsonNode report = deploy.json();
        assertThat(report.get("failure").asText()).contains(kind.words(), "The previous version is back");
        assertThat(report.get("cause").asText()).isEqualTo(cause);
        assertThat(report.get("component").asText()).isEqualTo(component);
        assertThat(report.get("rolledBack").asBoolean()).isTrue();
        String failed = report.get("failedId").asText();
        assertThat(id(name)).isEqualTo(report.get("id").asText()).isNotEqualTo(failed);
        assertThat(storm.cluster().read(id(name)).config().get("topology.worker.childopts"))
                .isEmpty();
        assertThat(storm.cluster()
                        .deployer()
                        .retrieve(storm.cluster().find(name), folder.resolve(name + ".jar"))
                        .configJson())
                .doesNotContain(ConfigKeys.FAILED_BUILD_CAUSE);

        // A deploy stops reading a run's reports once it has judged it.
        List<Read> reads = developersViewer.reads(failed, Instant.MAX);
        Instant logged = firstLogged(failed, kind.words());
        print(name, cause, logged, reads.get(reads.size() - 1).at());
        assertInTime(
                name,
                reads,
                1,
                DEPLOY_POLL,
                read -> Duration.between(
                        logged,
                        read.report()
                                .map(known -> Instant.ofEpochMilli(known.atMs()))
                                .orElse(read.at())));
        JsonNode alert = awaitAlert(name, logged);
        assertThat(alert.get("component").asText()).isEqualTo(component);
        assertThat(alert.get("text").asText()).containsAnyOf(kind.words(), "rolled back: " + cause.replace('-', ' '));

        assertThat(developer
                        .isobar("logs", "--cluster", "prod", failed, "--search", kind.words())
                        .out())
                .contains(kind.words());
        assertThat(developer
                        .isobar("logs", "--cluster", "prod", name, "--previous", "--search", kind.words())
                        .out())
                .contains(kind.words());
        assertThat(developer.isobar("logs", "--cluster", "prod", name, "--runs").out())
                .containsPattern(failed + ".*failed: " + cause.replace('-', ' '));
        assertThat(developer.isobar("history", "--cluster", "prod", name).out())
                .containsSubsequence("Deployed", "Deploy failed: " + cause.replace('-', ' '), "Rolled back")
                .doesNotContain(kind.words());
    }

    /**
     * @param right the component of each cause that is right
     * @param lasted how long the fault had lasted, by a read of the one report under {@code polled}
     */
    private void awaitVerdict(
            String topology, Map<String, String> right, Instant began, String polled, Function<Read, Duration> lasted)
            throws Exception {
        Predicate<Scraped> isRight =
                one -> one.at().isAfter(began) && one.component().equals(right.get(one.cause()));
        Await.until(() -> assertThat(desk.verdicts(topology)).anyMatch(isRight));
        List<Scraped> verdicts = desk.verdicts(topology);
        int first = (int) verdicts.stream().takeWhile(isRight.negate()).count();
        print(topology, verdicts.get(first).cause(), began, verdicts.get(first).at());
        // A read's verdict can reach the metrics as late as the end of the next read.
        assertInTime(
                topology, watchsViewer.reads(polled, verdicts.get(first - 1).at()), 2, WATCH_POLL, lasted);
    }

    /** The last {@code unjudged} reads may have shown the fault. The promise must leave time for them and one more. */
    private static void assertInTime(
            String topology, List<Read> reads, int unjudged, Duration poll, Function<Read, Duration> lasted) {
        assertThat(reads.subList(0, Math.max(0, reads.size() - unjudged)))
                .extracting(lasted)
                .as("how long the fault of %s had lasted, at the reads that gave no verdict", topology)
                .allMatch(span -> span.compareTo(PROMISE.minus(poll.multipliedBy(unjudged + 1L))) < 0);
    }

    private static Function<Read, Duration> longest(Function<TaskProgress, LongStream> millis) {
        return read ->
                Duration.ofMillis(read.progress().flatMapToLong(millis).max().orElse(0));
    }

    private JsonNode awaitAlert(String topology, Instant began) throws Exception {
        JsonNode alert = awaitNotice(notice -> notice.get("topology").asText().equals(topology));
        print(topology, "alert", began, Instant.parse(alert.get("at").asText()));
        return alert;
    }

    private JsonNode awaitNotice(Predicate<JsonNode> wanted) throws Exception {
        Await.until(() -> assertThat(desk.notices()).anyMatch(wanted));
        return desk.notices().stream().filter(wanted).findFirst().orElseThrow();
    }

    private List<String> notices() {
        return desk.notices().stream()
                .map(notice -> String.join(
                        " ",
                        notice.get("kind").asText(),
                        notice.get("topology").asText(),
                        notice.get("state").asText()))
                .toList();
    }

    /** The cause of each stretch of trouble since the first fault, which shows a flap that an incident hides. */
    private List<String> troubles(String topology) {
        return desk.changes().stream()
                .filter(verdict ->
                        verdict.topology().equals(topology) && verdict.at().isAfter(healthyAt))
                .filter(verdict -> verdict.state().matches("failing|degraded"))
                .map(Scraped::cause)
                .toList();
    }

    /** The time of the first entry with these words in the log of the run's one worker. */
    private Instant firstLogged(String run, String words) throws IOException {
        Path slot;
        try (Stream<Path> slots = Files.list(storm.workerLogs().resolve(run))) {
            slot = slots.findFirst().orElseThrow();
        }
        String log = Files.readString(slot.resolve("worker.log"));
        String entry = log.substring(0, log.indexOf(words))
                .lines()
                .filter(line -> line.matches("\\d{4}-\\d\\d-\\d\\d .*"))
                .reduce((earlier, later) -> later)
                .orElseThrow();
        return LocalDateTime.parse(entry.substring(0, 23).replace(' ', 'T'))
                .atZone(ZoneId.systemDefault())
                .toInstant();
    }

    private static void print(String topology, String what, Instant from, Instant to) {
        System.out.printf(
                "Drill: %s, %s after %.1f s%n",
                topology, what, Duration.between(from, to).toMillis() / 1000.0);
    }

    private CommandResult.User user(String home, FrontDoor nimbus, RecordingViewer viewer) {
        CommandResult.User user = new CommandResult.User(new Home(folder.resolve(home)));
        user.environment.put("ISOBAR_PROD_NIMBUS_SECRET", "pa55");
        String mapping = "127.0.0.1=" + viewer.address();
        succeeds(user.isobar(
                "cluster", "add", "prod", "--nimbus", nimbus.address(), "--nimbus-user", "ops", "--map-host", mapping));
        return user;
    }

    private static CommandResult succeeds(CommandResult result) {
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    private String id(String topology) throws Exception {
        return storm.cluster().find(topology).id();
    }

    private <T extends AutoCloseable> T closedLater(T part) {
        started.add(part);
        return part;
    }
}
