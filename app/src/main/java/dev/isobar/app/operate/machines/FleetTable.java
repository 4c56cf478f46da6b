package dev.isobar.app.operate.machines;

import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.kit.control.TextTable;
import dev.isobar.app.operate.clusters.VerdictIcon;
import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.vitals.SplitLag;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The table of a cluster's topologies and how each is doing. */
final class FleetTable {
    private FleetTable() {}

    static TextTable<FleetTopology> create() {
        return new TextTable<>(FleetTopology::name, "")
                .text("Topology", 1.8, FleetTopology::name)
                .marked(
                        "Health",
                        1.35,
                        topology -> topology.verdict().state().label(),
                        topology -> List.of(Verdict.State.values())
                                .indexOf(topology.verdict().state()),
                        topology -> new VerdictIcon(topology.verdict().state()))
                .text(
                        "Why",
                        4.6,
                        topology -> topology.verdict().reason()
                                + (topology.bundled() && topology.rate().isPresent() ? " " + Figures.STAR_LEGEND : ""))
                .number("Rate", FleetTable::rate, topology -> topology.rate().orElse(-1))
                .number("Lag", FleetTable::lag, topology ->
                        (double) topology.lag(SplitLag.Unit.RECORDS).orElse(-1))
                .number(
                        "Errors",
                        topology -> count(errors(topology)),
                        topology -> errors(topology).orElse(-1))
                .number(
                        "Restarts",
                        topology -> count(topology.restarts()),
                        topology -> topology.restarts().orElse(-1))
                .number(
                        "Uptime",
                        topology -> LiveNumbers.span(topology.summary().uptime()),
                        topology -> (double) topology.summary().uptime().toSeconds());
    }

    /** Until the next reading. The verdicts from before the page was hidden would pass for current. */
    static void showWaiting(TextTable<FleetTopology> table) {
        show(table, List.of(), "Reading its topologies…");
    }

    static void show(TextTable<FleetTopology> table, Fleet fleet) {
        show(table, fleet.topologies(), fleet.unreachable().orElse("No topology runs here."));
    }

    private static void show(TextTable<FleetTopology> table, List<FleetTopology> rows, String whenEmpty) {
        table.show(rows);
        table.sayWhenEmpty(rows.isEmpty() ? whenEmpty : "");
    }

    private static String rate(FleetTopology topology) {
        return topology.live()
                .filter(live -> topology.rate().isPresent())
                .map(live -> LiveNumbers.of(live).starred(topology.bundled()).rate(topology.rate()))
                .orElse(LiveNumbers.MISSING);
    }

    private static String lag(FleetTopology topology) {
        OptionalLong records = topology.lag(SplitLag.Unit.RECORDS);
        OptionalLong bytes = topology.lag(SplitLag.Unit.BYTES);
        return records.isEmpty() && bytes.isEmpty()
                ? LiveNumbers.MISSING
                : Stream.concat(
                                records.stream().mapToObj(LiveNumbers::whole),
                                bytes.stream().mapToObj(FileUtils::byteCountToDisplaySize))
                        .collect(Collectors.joining(" + "));
    }

    /** Old errors count too, until they are acknowledged. */
    private static OptionalInt errors(FleetTopology topology) {
        return topology.live().isPresent() ? OptionalInt.of(topology.errors().size()) : OptionalInt.empty();
    }

    private static String count(OptionalInt count) {
        return count.isPresent() ? LiveNumbers.whole(count.getAsInt()) : LiveNumbers.MISSING;
    }
}
