package dev.isobar.app.cli;

import dev.isobar.cluster.probe.TupleFilter;
import dev.isobar.cluster.probe.WireTap;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.schema.Durations;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.trace.Lead;
import dev.isobar.workflows.trace.RecordFollower;
import dev.isobar.workflows.trace.RowText;
import dev.isobar.workflows.trace.Story;
import dev.isobar.workflows.trace.StoryStop;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "follow", description = "Taps a wire, and prints the path of one sampled record that passes it.")
final class FollowCommand extends TopologyCommand {
    @Parameters(index = "1", paramLabel = "FROM", description = "The card at which the wire starts.")
    String from = "";

    @Parameters(index = "2", paramLabel = "TO", description = "The card at which the wire ends.")
    String to = "";

    @Option(names = "--stream", paramLabel = "NAME", description = "The wire's stream. By default, default.")
    String stream = "default";

    @Option(
            names = "--filter",
            paramLabel = "WORDS",
            description = "Text that a sampled tuple has, or field=value to search all.")
    String filter = "";

    @Option(names = "--for", paramLabel = "TIME", description = "How long to wait for one. By default 30s, at most 2m.")
    Duration time = Duration.ofSeconds(30);

    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
        if (time.compareTo(WireTap.LONGEST_ON_A_CLUSTER) > 0) {
            throw new UsageException("A tap lasts at most " + Durations.spell(WireTap.LONGEST_ON_A_CLUSTER) + ".");
        }
        RecordFollower follower = workflows.follower();
        Optional<Lead> lead = follower.catchOne(
                target.cluster(), topology.id(), new StreamId(from, stream), to, TupleFilter.parse(filter), time);
        if (lead.isEmpty()) {
            console.note("No such tuple of a sampled record came by in " + Durations.spell(time) + ".");
            return false;
        }
        print(follower.follow(target.cluster(), topology.id(), lead.get()));
        return true;
    }

    private void print(Story story) {
        console.print("The path of " + RowText.oneLine(story.origin()));
        ConsoleTable table = new ConsoleTable(5, "CARD", "AFTER", "TOOK", "WHAT", "VALUES");
        for (StoryStop stop : story.stops()) {
            table.add(
                    stop.card(),
                    story.after(stop).map(RowText::of).orElse("-"),
                    stop.took().map(RowText::of).orElse("-"),
                    RowText.oneLine(stop.what()),
                    stop.values());
        }
        console.print(table.toString());
        story.results().forEach(result -> console.print("A result of " + result.card() + ": " + result.values()));
        story.notes().forEach(console::print);
    }
}
