package dev.isobar.cluster.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.SimulatedProbe;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.cluster.vitals.SplitLag;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FleetWatchTest {
    private static final String LIST = "/api/v1/topology/summary";
    private static final String PAGE = "/api/v1/topology/";

    private ReplayServer ui;
    private FleetWatch watch;
    private volatile Instant now = Instant.parse("2027-06-01T00:00:00Z");

    @BeforeEach
    void start() throws IOException {
        ui = ReplayServer.running();
        watch = new FleetWatch(
                new RestCluster(URI.create(ui.address()), HttpAccess.anonymous(), () -> now), name -> true, () -> now);
    }

    @AfterEach
    void stop() {
        ui.close();
    }

    @Test
    void itGivesEachTopologysNumbersAndNoneOnceTheClusterIsDown() throws Exception {
        new SimulatedProbe(ui, () -> now)
                .report("posts", TaskProgress.of(List.of(new TaskProgress.Split(1, "p", 70, false, 0))));

        FleetTopology seen = until(fleet -> fleet.topologies().get(0).rate().isPresent())
                .topologies()
                .get(0);
        ui.handle(LIST, exchange -> ReplayServer.reply(exchange, 503, ""));
        Fleet down = watch.refresh();

        assertThat(seen.rate()).hasValue(SimulatedProbe.TUPLES_PER_EXECUTOR);
        assertThat(seen.lag(SplitLag.Unit.RECORDS)).hasValue(70);
        assertThat(seen.lag(SplitLag.Unit.BYTES)).isEmpty();
        assertThat(seen.restarts()).hasValue(0);
        assertThat(seen.errors()).isNotEmpty();
        assertThat(seen.recentErrors()).hasValue(0);
        assertThat(down.unreachable()).get().asString().contains("503");
        assertThat(down.topologies()).singleElement().satisfies(topology -> {
            assertThat(topology.verdict().cause()).isEqualTo(Verdict.Cause.CLUSTER_UNREACHABLE);
            assertThat(topology.live()).isEmpty();
        });
    }

    @Test
    void numbersAreDroppedWhileAReadHangs() throws Exception {
        new SimulatedProbe(ui, () -> now);
        until(fleet -> fleet.topologies().get(0).rate().isPresent());

        ui.handle(PAGE + Recordings.TRENDS, exchange -> {});
        now = now.plusSeconds(60);
        FleetTopology hung = watch.refresh().topologies().get(0);

        assertThat(hung.verdict().cause()).isEqualTo(Verdict.Cause.STALE);
        assertThat(hung.rate()).isEmpty();
    }

    @Test
    void aTopologyIsReadAgainAtOnceAfterOneLostRequest() {
        until(fleet -> fleet.topologies().get(0).live().isPresent());
        ui.handle(PAGE + Recordings.TRENDS, exchange -> {
            ui.stopHandling(PAGE + Recordings.TRENDS);
            ReplayServer.reply(exchange, 503, "");
        });
        until(fleet -> fleet.topologies().get(0).live().isEmpty());

        // The clock stands still, so the topology's usual turn never comes.
        assertThat(Stream.generate(watch::refresh)
                        .limit(2_000)
                        .anyMatch(fleet -> fleet.topologies().get(0).live().isPresent()))
                .isTrue();
    }

    @Test
    void aLargeFleetIsAllReadWithinTheCeilingOnRequests() throws Exception {
        int topologies = 60;
        ui.edit(LIST, page -> {
            ArrayNode rows = page.withArrayProperty("topologies");
            ObjectNode trends = (ObjectNode) rows.remove(0);
            IntStream.range(0, topologies)
                    .forEach(i -> rows.add(trends.deepCopy().put("id", "t" + i).put("name", "t" + i)));
        });
        for (int i = 0; i < topologies; i++) {
            for (Recordings.Exchange page : Recordings.under("running/")) {
                if (page.path().startsWith(PAGE + Recordings.TRENDS)) {
                    ui.serve(page.path().replace(Recordings.TRENDS, "t" + i), page.status(), page.body());
                }
            }
        }
        Instant start = now;

        until(fleet ->
                fleet.topologies().stream().allMatch(topology -> topology.live().isPresent()));

        long savedUp = 5 + 1;
        assertThat(ui.takeRequests())
                .filteredOn(request -> request.path().startsWith(PAGE))
                .hasSizeGreaterThan(5 * topologies)
                .hasSizeLessThan(
                        (int) (Duration.between(start, now).toSeconds() + savedUp) * FleetWatch.STORM_REQUESTS);
    }

    private Fleet until(Predicate<Fleet> condition) {
        for (int poll = 0; poll < 200; poll++) {
            Fleet fleet = watch.refresh();
            if (condition.test(fleet)) {
                return fleet;
            }
            now = now.plus(FleetWatch.INTERVAL);
        }
        throw new AssertionError("It never came to pass: " + watch.refresh());
    }
}
