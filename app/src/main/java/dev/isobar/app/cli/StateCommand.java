package dev.isobar.app.cli;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.trace.HeldState;
import dev.isobar.workflows.trace.RowText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "state", description = "Shows what a running card holds for a key.")
final class StateCommand extends TopologyCommand {
    @Parameters(index = "1", paramLabel = "CARD", description = "A card that keeps state.")
    String card = "";

    @Parameters(index = "2..*", paramLabel = "VALUE", description = "A value for each field of the card's key.")
    List<String> key = new ArrayList<>();

    @Option(names = "--json", description = "Prints JSON.")
    boolean json;

    record Report(String card, HeldState.Finding finding, int tasks, int answered, List<Entry> entries, long leftOut) {}

    record Entry(List<Value> key, String what, List<Value> values, long ageMs, boolean older) {}

    record Value(String field, String type, String text) {}

    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
        HeldState held = workflows.stateFinder().find(target.cluster(), topology.id(), card, key);
        if (json) {
            console.json(report(held));
        } else if (held.finding() == HeldState.Finding.NO_ANSWER) {
            console.note(held.summary());
        } else {
            console.print(held.summary());
            held.entries()
                    .forEach(entry -> console.print("%s\n  %s\n  changed %s"
                            .formatted(entry.what(), RowText.typed(entry.values()), entry.changed())));
        }
        return held.finding() != HeldState.Finding.NO_ANSWER;
    }

    private static Report report(HeldState held) {
        List<Entry> entries = held.entries().stream()
                .map(entry -> new Entry(
                        values(entry.key()),
                        entry.what(),
                        values(entry.values()),
                        entry.age().toMillis(),
                        entry.isOlder()))
                .toList();
        return new Report(held.card(), held.finding(), held.tasks(), held.answered(), entries, held.leftOut());
    }

    private static List<Value> values(SampledRow row) {
        return IntStream.range(0, row.values().size())
                .mapToObj(i -> new Value(
                        row.fields().get(i),
                        row.values().get(i).type(),
                        row.values().get(i).text()))
                .toList();
    }
}
