package dev.isobar.app.cli;

import dev.isobar.api.PageKey;
import dev.isobar.api.Secrets;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.pages.LivePages;
import java.net.URI;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "pages", description = "Prints the links of a topology's live pages, with their tokens.")
final class PagesCommand extends TopologyCommand {
    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
        String variable = Secrets.variable(PageKey.SECRET);
        if (!target.hasProfile() && !environment().variables().containsKey(variable)) {
            throw new UsageException(
                    "The key of live pages is kept for a profile. Use --cluster, or set " + variable + ".");
        }
        TopologyReading reading = target.cluster().read(topology.id());
        List<String> cards = LivePages.in(reading).stream().map(Plan.Card::id).toList();
        if (cards.isEmpty()) {
            console.note("\"" + topology.name() + "\" has no live page.");
            return false;
        }
        Map<String, URI> links = workflows.livePages().links(target, reading);
        for (String card : cards) {
            if (links.containsKey(card)) {
                console.print(card + " " + links.get(card));
            } else {
                console.note("The live page of " + card + " is not up yet.");
            }
        }
        return links.size() == cards.size();
    }
}
