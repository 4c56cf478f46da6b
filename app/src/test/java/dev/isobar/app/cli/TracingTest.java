package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.cluster.probe.TupleFilter;
import dev.isobar.cluster.probe.WireTap;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.DeadLetter;
import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.sandbox.SandboxRun;
import dev.isobar.workflows.trace.HeldState;
import dev.isobar.workflows.trace.Lead;
import dev.isobar.workflows.trace.RowText;
import dev.isobar.workflows.trace.StateFinder;
import dev.isobar.workflows.trace.Story;
import dev.isobar.workflows.trace.StoryStop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Paths and state in two workers of real Storm, which sample only when they are asked, as on a cluster. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TracingTest {
    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");
    private static final List<String> SHOPS = List.of("Zürich-Nord", "007", "7");
    private static final long UNLUCKY = 13;

    /** The lateness keeps every window in event time open, and every row of the keyed step waiting. */
    private static final String DRAWING = """
            isobar: 1
            config: {topology.workers: 2}
            components:
              in:
                type: file-source
                properties:
                  path: in
                  watch: true
                  fields: [{name: at, type: timestamp}, {name: shop, type: string}, {name: text, type: string}, {name: n, type: long}]
              positive: {type: filter, inputs: [{from: in}], properties: {condition: 'n > 0'}}
              words: {type: split, inputs: [{from: positive}], properties: {field: text, as: word}}
              share:
                type: compute
                inputs: [{from: words}]
                properties: {fields: [{name: share, type: long, expression: 'word.equals("pear") ? 100 / (n - 13) : 0'}]}
              upper: {type: java-bolt, inputs: [{from: share}], properties: {class: x.Upper, streams: [{fields: 'word: string'}]}}
              count: {type: count, executors: 2, inputs: [{from: upper, grouping: fields, fields: [word]}], properties: {key: [word], as: seen}}
              out: {type: file-sink, inputs: [{from: count}], properties: {path: out.jsonl}}
              quick: {type: aggregate, inputs: [{from: in}], properties: {key: [n], window: 1s, figures: [{name: orders}]}}
              log: {type: log-sink, inputs: [{from: quick}]}
              firsts: {type: deduplicate, inputs: [{from: in}], properties: {key: [shop, n]}}
              hours:
                type: aggregate
                executors: 2
                inputs: [{from: in, grouping: fields, fields: [shop]}]
                properties: {key: [shop], window: 1h, LATE, figures: [{name: total, function: sum, of: n}]}
              visits: {type: aggregate, inputs: [{from: in}], properties: {key: [shop], gap: 10m, LATE, figures: [{name: orders}]}}
              best: {type: top, inputs: [{from: in}], properties: {key: [shop], by: n, n: 3, window: 1d, LATE}}
              slim: {type: select, inputs: [{from: in}], properties: {fields: [{field: at}, {field: shop}, {field: n, as: m}]}}
              pairs: {type: join, inputs: [{from: in}, {from: slim}], properties: {key: [shop], window: 1d, LATE}}
              near: {type: join, inputs: [{from: in}, {from: slim}], properties: {key: [shop], within: 1m, LATE}}
              own:
                type: java-keyed-step
                inputs: [{from: in}]
                properties: {class: x.Own, key: [shop], streams: [{fields: 'shop: string'}]}
              timed:
                type: java-keyed-step
                inputs: [{from: in}]
                properties: {class: x.Timed, key: [shop], LATE, streams: [{fields: 'shop: string'}]}
            """.replace("LATE", "time: at, lateness: 24h");

    private static final Map<String, String> CLASSES = Map.of(
            "Upper", "emit(input.word().toUpperCase());",
            "Timed", "emit(input.shop());",
            "Own", """
                    Long sum = state().get("sum", Long.class);
                    state().put("sum", (sum == null ? 0 : sum) + input.n());""");

    private record Order(Instant at, String shop, String text, long n) {}

    @AutoClose
    private final Workflows workflows = Workflows.ofThisUser();

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Order> orders = new ArrayList<>();
    private final List<TappedTuple> tapped = new ArrayList<>();
    private Path project;
    private SandboxRun run;

    @AutoClose
    private FrontDoor nimbus;

    @AutoClose
    private RecordingViewer viewer;

    private CommandResult.User user;

    @BeforeAll
    void readSomeOrdersUntracedAndThenSomeWithATapOn(@TempDir Path folder) throws Exception {
        project = Files.createDirectories(folder.resolve("project/in")).getParent();
        Random random = new Random(4);
        List<Order> untraced = new ArrayList<>(List.of(new Order(START, "early", "pear", UNLUCKY)));
        for (int i = 0; i < 120; i++) {
            untraced.add(new Order(
                    START.plusSeconds(random.nextInt(4 * 3600)), SHOPS.get(random.nextInt(3)), "fig", 20 + i));
        }
        add(untraced);
        run = submit(draw());
        TopologyReading reading = allAcked();

        WireTap tap =
                new WireTap(run.cluster(), id(), new StreamId("in", "default"), "positive", InstantSource.system());
        Callable<List<TappedTuple>> read = () -> {
            tapped.addAll(tap.read(
                    reading.workers().stream().map(WorkerReading::worker).toList()));
            return tapped;
        };
        await(
                () -> {
                    add(List.of(new Order(START, "first", "fig", -1)));
                    return read.call();
                },
                all -> all.stream().anyMatch(tuple -> tuple.trace().isPresent()));
        add(List.of(new Order(START, "good", "plum date", 5), new Order(START, "bad", "plum pear", UNLUCKY)));
        await(
                read,
                all -> all.stream()
                        .anyMatch(tuple -> TupleFilter.parse("shop=bad").matches(tuple)));
        allAcked();
        // The tap stays on until the one-second window has given its result.
        await(
                () -> {
                    read.call();
                    return follow("good");
                },
                story -> !story.results().isEmpty());
        tap.stop();

        nimbus = FrontDoor.plain(workflows.sandbox().get());
        viewer = new RecordingViewer(workflows.sandbox().get().workerLogs());
        user = new CommandResult.User(new Home(folder.resolve("home")));
        String mapping = "127.0.0.1=" + viewer.address();
        user.isobar("cluster", "add", "prod", "--nimbus", nimbus.address(), "--map-host", mapping);
        user.isobar("cluster", "add", "look", "--nimbus", nimbus.address(), "--map-host", mapping, "--read-only");
    }

    @AfterAll
    void stop() {
        threads.shutdownNow();
    }

    @Test
    void aRecordIsFollowedThroughAChainOwnCodeAndStateInBothWorkers() throws Exception {
        Story story = await(() -> follow("good"), told -> at(told, "out").size() == 2);

        assertThat(story.origin()).endsWith(".csv:2");
        assertThat(story.stops()).allMatch(StoryStop::arrived);
        assertThat(Stream.of("in", "positive", "words", "share", "upper", "count", "out")
                        .map(card ->
                                at(story, card).stream().map(StoryStop::word).collect(joining(", "))))
                .containsExactly(
                        "Read",
                        "Passed on",
                        "Split into 2",
                        "Passed on, Passed on",
                        "Passed on, Passed on",
                        "Passed on, Passed on",
                        "Written, Written");
        assertThat(at(story, "upper"))
                .extracting(StoryStop::values)
                .containsExactly("word: \"PLUM\"", "word: \"DATE\"");
        assertThat(at(story, "count")).extracting(StoryStop::values).contains("word: \"DATE\", seen: 1");
        assertThat(at(story, "share").get(0).from()).contains(new StreamId("words", "default"));
        assertThat(at(story, "upper").get(0).from()).contains(new StreamId("share", "default"));
        assertThat(story.stops())
                .filteredOn(stop -> !stop.card().equals("in"))
                .allMatch(stop -> stop.took().isPresent());
        assertThat(at(story, "own")).singleElement().matches(stop -> stop.is(Outcome.CONSUMED));
        assertThat(at(story, "hours").get(0).what())
                .isEqualTo("Went into the window from 2020-01-01T00:00:00Z to 2020-01-01T01:00:00Z");
        assertThat(at(story, "near")).hasSize(2).allMatch(stop -> stop.is(Outcome.HELD));

        assertThat(story.results())
                .singleElement()
                .satisfies(result ->
                        assertThat(result.values()).startsWith("n: 5, ").endsWith("orders: 1"));
        Story result = await(
                () -> follow(story.results().get(0)),
                told -> told.stops().stream().anyMatch(stop -> stop.is(Outcome.WRITTEN)));
        assertThat(result.origin()).isEqualTo("a result of quick");
        assertThat(result.stops()).extracting(StoryStop::word).containsExactly("New record", "Written");
    }

    @Test
    void aFilteredRecordEndsAtItsFilter() throws Exception {
        Story story = follow("first");

        assertThat(at(story, "positive")).extracting(StoryStop::word).containsExactly("Filtered out");
        assertThat(at(story, "words")).isEmpty();
    }

    @Test
    void aDeadLetterHasItsWholePathIfItsRecordWasSampledAndOtherwiseSaysSo() throws Exception {
        Story traced = follow(letter("bad"));
        assertThat(at(traced, "in").get(0).values()).contains("plum pear");
        assertThat(at(traced, "share")).extracting(StoryStop::word).containsExactly("Passed on", "Rejected");
        assertThat(at(traced, "share").get(1).note()).contains("/ by zero");
        assertThat(at(traced, "count"))
                .singleElement()
                .matches(stop -> stop.values().contains("PLUM"));

        Story untraced = follow(letter("early"));
        assertThat(untraced.stops()).singleElement().satisfies(stop -> {
            assertThat(stop.what()).contains("Rejected", "/ by zero");
            assertThat(stop.values()).contains("early");
        });
        assertThat(untraced.notes()).singleElement().asString().contains("before share is not known", "not sampled");
    }

    @Test
    void whatEachKindOfCardHoldsEqualsWhatTheOrdersGive() throws Exception {
        String shop = SHOPS.get(0);
        List<Order> own = orders.stream()
                .filter(order -> order.shop().equals(shop))
                .sorted(Comparator.comparing(Order::at))
                .toList();
        Map<String, Future<HeldState>> found = new HashMap<>();
        Stream.of("hours", "visits", "best", "pairs", "near", "own", "timed")
                .forEach(card -> found.put(card, threads.submit(() -> find(card, shop))));
        List<Long> sessions = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            boolean goesOn =
                    i > 0 && !own.get(i).at().isAfter(own.get(i - 1).at().plusSeconds(600));
            sessions.add(goesOn ? sessions.remove(sessions.size() - 1) + 1 : 1);
        }
        List<Long> amounts = own.stream().map(Order::n).toList();

        assertThat(numbers(found.get("hours").get(), "total"))
                .containsExactlyElementsOf(IntStream.range(0, 4)
                        .mapToObj(hour -> own.stream()
                                .filter(order ->
                                        Duration.between(START, order.at()).toHours() == hour)
                                .mapToLong(Order::n)
                                .sum())
                        .toList());
        assertThat(numbers(found.get("visits").get(), "orders"))
                .hasSizeGreaterThan(1)
                .isEqualTo(sessions);
        assertThat(numbers(found.get("best").get(), "n"))
                .isEqualTo(amounts.stream()
                        .sorted(Comparator.reverseOrder())
                        .limit(3)
                        .toList());
        for (String join : List.of("pairs", "near")) {
            assertThat(numbers(found.get(join).get(), "n")).containsExactlyInAnyOrderElementsOf(amounts);
            assertThat(numbers(found.get(join).get(), "m")).containsExactlyInAnyOrderElementsOf(amounts);
        }
        assertThat(numbers(found.get("own").get(), "sum"))
                .containsExactly(amounts.stream().mapToLong(Long::longValue).sum());
        assertThat(numbers(found.get("timed").get(), "n")).containsExactlyInAnyOrderElementsOf(amounts);
        assertThat(find("firsts", shop, amounts.get(0) + ".0").entries())
                .singleElement()
                .satisfies(entry -> {
                    assertThat(entry.what()).contains("kept until");
                    assertThat(RowText.typed(entry.values())).isEqualTo("seen (boolean): true");
                    assertThat(entry.isOlder()).isFalse();
                });
        assertThat(numbers(find("own", "7"), "sum"))
                .as("and not that of 007")
                .containsExactly(orders.stream()
                        .filter(order -> order.shop().equals("7"))
                        .mapToLong(Order::n)
                        .sum());
    }

    @Test
    void nothingHeldIsNotTheSameAsNoAnswer() throws Exception {
        HeldState nothing = find("hours", "nowhere");
        assertThat(nothing.finding()).isEqualTo(HeldState.Finding.NOTHING_HELD);
        assertThat(nothing.answered()).isEqualTo(2);

        HeldState unheard = new StateFinder(Duration.ZERO).find(run.cluster(), id(), "hours", List.of("nowhere"));
        assertThat(unheard.finding()).isEqualTo(HeldState.Finding.NO_ANSWER);
    }

    @Test
    void theCommandsWorkThroughALogViewerAndLeaveNoKeyOrValueBehind() throws Exception {
        CommandResult text = user.isobar("state", "--cluster", "prod", id(), "count", "FIG");
        assertThat(text.out()).as(text.err()).contains("count holds 1 entry", "seen (long): 120", " ago");
        JsonNode json = user.isobar("state", "--cluster", "prod", id(), "own", SHOPS.get(0), "--json")
                .json();
        assertThat(json.at("/entries/0/key/0/text").asText()).isEqualTo(SHOPS.get(0));
        assertThat(user.isobar("state", "--cluster", "prod", id(), "firsts", "x")
                        .err())
                .contains("shop, n");
        assertThat(user.isobar("state", "--cluster", "prod", id(), "positive").err())
                .contains("keeps none");
        assertThat(user.isobar("state", "--cluster", "look", id(), "count", "FIG")
                        .err())
                .contains("is read-only");
        assertThat(user.isobar("follow", "--cluster", "look", id(), "in", "positive")
                        .err())
                .contains("is read-only");

        Future<CommandResult> following = threads.submit(() -> user.isobar(
                "follow",
                "--cluster",
                "prod",
                id(),
                "in",
                "positive",
                "--filter",
                "shop=\"very last\"",
                "--for",
                "2m"));
        await(
                () -> {
                    // Behind more records than are sampled in a second.
                    List<Order> batch = new ArrayList<>(Collections.nCopies(60, new Order(START, "other", "fig", -3)));
                    batch.add(new Order(START, "very last", "fig", -2));
                    add(batch);
                    return following.isDone();
                },
                done -> done);
        assertThat(following.get().out())
                .containsSubsequence("Read", "shop: \"very last\"", "positive", "Filtered out");

        await(
                this::files,
                all -> all.stream()
                        .noneMatch(file ->
                                file.getFileName().toString().matches("isobar-(tap|trace|state)-\\p{XDigit}.*")));
        List<Path> logs =
                files().stream().filter(file -> file.endsWith("worker.log")).toList();
        assertThat(logs)
                .hasSize(2)
                .allSatisfy(log -> assertThat(log)
                        .content()
                        .contains("isobar.state.", "isobar.search.")
                        .doesNotContain("rich-Nord", "FIG", "very last"));
    }

    private String id() {
        return run.topology().id();
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> workers = Files.list(run.workerLogs())) {
            return workers.flatMap(worker -> Stream.of(worker.toFile().list()).map(worker::resolve))
                    .toList();
        }
    }

    private HeldState find(String card, String... key) throws Exception {
        return new StateFinder(Duration.ofMinutes(2)).find(run.cluster(), id(), card, List.of(key));
    }

    private static List<Long> numbers(HeldState held, String field) {
        List<Long> numbers = new ArrayList<>();
        for (HeldState.Entry entry : held.entries()) {
            SampledRow row = entry.values();
            if (row.fields().contains(field)) {
                assertThat(row.values().get(row.fields().indexOf(field)).type()).isEqualTo("long");
                numbers.add(Long.valueOf(
                        row.values().get(row.fields().indexOf(field)).text()));
            }
        }
        return numbers;
    }

    private Story follow(String shop) throws Exception {
        TappedTuple tuple = tapped.stream()
                .filter(one -> TupleFilter.parse("shop=" + shop).matches(one)
                        && one.trace().isPresent())
                .findFirst()
                .orElseThrow();
        return follow(new Lead.Tapped(new StreamId("in", "default"), "positive", tuple));
    }

    private Story follow(Lead lead) throws Exception {
        return workflows.follower().follow(run.cluster(), id(), lead);
    }

    private Lead letter(String shop) throws IOException {
        for (Path file : run.deadLetterFiles()) {
            for (String line : Files.readAllLines(file)) {
                DeadLetter letter = DeadLetter.parse(line);
                if (letter.record().contains(shop)) {
                    return Lead.Rejected.of(letter);
                }
            }
        }
        throw new AssertionError("No dead letter of " + shop);
    }

    private static List<StoryStop> at(Story story, String card) {
        return story.stops().stream().filter(stop -> stop.card().equals(card)).toList();
    }

    private void add(List<Order> more) throws IOException {
        Path draft = Files.write(
                project.resolve("draft"),
                Stream.concat(
                                Stream.of("at,shop,text,n"),
                                more.stream()
                                        .map(one -> one.at() + "," + one.shop() + "," + one.text() + "," + one.n()))
                        .toList());
        Files.move(draft, project.resolve("in/%05d.csv".formatted(orders.size())));
        orders.addAll(more);
    }

    private TopologyReading allAcked() throws Exception {
        return await(
                () -> run.cluster().read(id()),
                now -> now.component("in")
                                .map(in -> in.counts().acked().orElse(0))
                                .orElse(0L)
                        >= orders.size());
    }

    private static <T> T await(Callable<T> question, Predicate<T> condition) throws Exception {
        PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(4));
        T answer = question.call();
        while (!condition.test(answer) && deadline.pause()) {
            answer = question.call();
        }
        assertThat(answer).matches(condition);
        return answer;
    }

    private Path draw() throws IOException {
        Path file = Files.writeString(project.resolve("orders.topology.yaml"), DRAWING);
        CheckedTopology checked = Checker.check(TopologyFile.read(file).topology(), Bindings.defaults(project));
        for (CheckedComponent card : checked.components().values()) {
            for (Skeleton skeleton : Skeleton.of(checked, card).stream().toList()) {
                skeleton.create();
            }
        }
        for (Map.Entry<String, String> own : CLASSES.entrySet()) {
            Files.writeString(
                    project.resolve("src/main/java/x/" + own.getKey() + ".java"),
                    "package x; public class %1$s extends %1$sBase { protected void process(Input input) { %2$s } }"
                            .formatted(own.getKey(), own.getValue()));
        }
        return file;
    }

    private SandboxRun submit(Path file) throws Exception {
        Sandbox storm = workflows.sandbox().get();
        CheckedTopology checked = workflows
                .builder()
                .approve(TopologyFile.read(file).topology(), Bindings.defaults(project), WorkerLocation.HERE);
        try (DrawingBuilder.Built built =
                workflows.builder().build(checked, WorkerLocation.HERE, Map.of(), progress -> {})) {
            Submission quiet = built.submission().withConfig(Set.of(), Map.of(ConfigKeys.PROBE_ALWAYS_SAMPLING, false));
            TopologySummary topology = storm.cluster().submit(quiet, (bytes, total) -> {});
            return new SandboxRun(
                    storm.cluster(), topology, checked, storm.workerLogs().resolve(topology.id()), Optional.empty());
        }
    }
}
