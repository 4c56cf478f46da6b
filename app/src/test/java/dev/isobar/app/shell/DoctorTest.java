package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.model.Component;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The Doctor tab, on a recorded topology and on runs in the sandbox. */
class DoctorTest extends ClusterTest {
    private static final int OFFERED = 120;

    /** Three stages that each wait so many milliseconds for a tuple, with one executor of four tasks each. */
    private Path startStages(int first, int second, int third) throws Exception {
        String stage = """
                %s:
                  type: filter
                  inputs: [{from: %s, grouping: fields, fields: [n]}]
                  properties:
                    condition: new java.util.concurrent.CompletableFuture<Boolean>().completeOnTimeout(true, %d, java.util.concurrent.TimeUnit.MILLISECONDS).join()
                """;
        Path file = Files.writeString(
                folder.resolve("stages.topology.yaml"),
                "isobar: 1\ncomponents:\n"
                        + ("in: {type: generator, properties: {rate: " + OFFERED
                                        + ", fields: [{name: n, values: 1..100000}]}}\n"
                                        + stage.formatted("parse", "in", first)
                                        + stage.formatted("enrich", "parse", second)
                                        + stage.formatted("store", "enrich", third))
                                .indent(2));
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("in", "parse", "enrich", "store");
        bottomTab("Doctor");
        user.sees(".doctor", "Nothing to examine", "Run a drawing");
        user.press("Run");
        return file;
    }

    private void seesTheOfferedRate() {
        user.sees(".doctor .report", "Before and after", "for a target of " + OFFERED + "/s");
        user.eventually(() -> {
            Matcher rates = Pattern.compile("Rate (\\d+)/s → (\\d+)/s")
                    .matcher(user.texts(".doctor .report").toString());
            assertThat(rates.find()).isTrue();
            assertThat(Integer.parseInt(rates.group(1))).isLessThan(OFFERED * 2 / 3);
            assertThat(Integer.parseInt(rates.group(2))).isCloseTo(OFFERED, withinPercentage(7));
        });
        System.out.println(User.ask(() -> user.texts(".doctor .report")));
        user.sees(".doctor .summary", "Nothing is wrong");
        user.sees(".doctor .pane-bar", "Healthy", "are acked");
        user.seesNo(".component .flag");
    }

    @Test
    @Tag("long")
    void oneApplyTakesThreeSlowStagesToTheOfferedRate() throws Exception {
        Path file = startStages(10, 16, 11);
        user.sees(".doctor .finding", "enrich is the bottleneck", "of the 120/s offered");
        user.seesOnCard("enrich", "Bottleneck");
        user.click(user.find(".doctor .finding", "enrich is the bottleneck"));
        user.seesSelected("enrich");

        user.press("Apply…");
        user.sees(".dialog-pane", "Rebalance stages on the sandbox?", "is lost");
        answer("Rebalance");

        seesTheOfferedRate();
        assertThat(User.ask(() -> user.texts(".notice"))).noneMatch(text -> text.contains("The drawing has changed"));
        assertThat(save(file).components())
                .filteredOn(card -> card.executors() > 1)
                .hasSize(3);
        user.menu("Edit", "Undo Change executors");
        assertThat(save(file).components()).extracting(Component::executors).containsOnly(1);
    }

    @Test
    @Tag("long")
    void whereTasksCapItApplyRedeploys() throws Exception {
        startStages(10, 50, 1);
        user.sees(".doctor .finding", "enrich is the bottleneck", "takes a redeploy");

        user.press("Apply…");
        user.sees(".dialog-pane", "Redeploy stages on the sandbox?", "has tasks for 4", "starts clean");
        answer("Redeploy");

        seesTheOfferedRate();
    }

    @Test
    @Tag("long")
    void aStalledSinkIsExplainedAndItsFiguresAreInStatistics() throws Exception {
        ui.handle("/hook", exchange -> ReplayServer.reply(exchange, 503, "busy"));
        Files.writeString(
                folder.resolve("orders.csv"),
                IntStream.range(0, 50_000)
                        .mapToObj(n -> n % 7 + "," + Instant.ofEpochSecond(1_735_689_600L + n) + "\n")
                        .collect(Collectors.joining("", "shop,time\n", "")));
        Files.writeString(folder.resolve("orders.topology.yaml"), """
        isobar: 1
        components:
          orders: {type: file-source, properties: {path: orders.csv, fields: [{name: shop, type: long}, {name: time, type: timestamp}]}}
          post: {type: webhook, inputs: [{from: orders}], properties: {url: "%s/hook"}}
          total:
            type: aggregate
            inputs: [{from: orders, grouping: fields, fields: [shop]}]
            properties: {key: [shop], figures: [{name: sold}], window: 1s, time: time, lateness: 0s}
        """.formatted(ui.address()));
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("orders", "post", "total");
        bottomTab("Doctor");
        user.press("Run");

        user.sees(".doctor .pane-bar", "Failing", "has written nothing");
        user.sees(".doctor .finding", "Stalled sink", "status 503");
        user.seesOnCard("post", "Stalled sink");
        bottomTab("Statistics");
        segment("Sinks");
        user.sees(".statistics .table-cell", "status 503");
        segment("Lag");
        user.sees(".statistics .table-cell", "orders.csv", "KB");
        segment("State");
        user.sees(".statistics .table-cell", "total", "under 1%");
    }

    @Test
    void aWatchedTopologyIsSizedForATypedTarget() throws Exception {
        List<Recordings.Poll> polls = Recordings.series("slow-bolt");
        ui.serve(polls.get(0));
        watchOnProd(polls.get(0).topologyId().replaceFirst("-\\d+-\\d+$", ""));
        bottomTab("Doctor");
        user.sees(".doctor", "Nothing found so far");
        user.type("Target rate", "lots");
        user.sees(".doctor .fault", "a number of tuples per second");
        user.type("Target rate", "1000");

        user.seesOnCard("enrich", "3,066 executed");
        ui.serve(polls.get(3));
        user.seesOnCard("enrich", "5,408 executed");
        ui.serve(polls.get(6));
        user.sees(".doctor", "1 finding", "enrich is the bottleneck");

        user.sees(".bottom-tabs .tab .tally", "1");

        user.sees(".doctor .sizing", "For 1,000/s, the rate asked for", "has tasks for 8");
        user.sees(".doctor .table-cell", "2 → 13");
        user.press("Apply…");
        user.sees(".dialog-pane", "Add the cluster's Nimbus hosts");
    }
}
