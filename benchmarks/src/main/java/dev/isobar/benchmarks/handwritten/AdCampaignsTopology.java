package dev.isobar.benchmarks.handwritten;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/** The same components, executors and groupings as the drawing. */
public final class AdCampaignsTopology {
    private AdCampaignsTopology() {}

    public static StormTopology create(Events events, Path campaigns, String database) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("events", new EventSpout(events), 1);
        builder.setBolt("parse", new Bolts.Parse(), 1).shuffleGrouping("events");
        builder.setBolt("views", new Bolts.Views(), 1).shuffleGrouping("parse");
        builder.setBolt("project", new Bolts.Project(), 1).shuffleGrouping("views");
        builder.setBolt("campaign", new Bolts.Campaign(campaigns.toString()), 1).shuffleGrouping("project");
        builder.setBolt("count", new CountBolt(), 2)
                .fieldsGrouping("campaign", new Fields("campaign_id"))
                .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        builder.setBolt("store", new StoreBolt(database), 1)
                .shuffleGrouping("count")
                .addConfiguration(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1);
        return builder.createTopology();
    }

    public static Map<String, String> campaignsByAd(Path file) {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.skip(1)
                    .map(line -> line.split(",", -1))
                    .collect(Collectors.toMap(cells -> cells[0], cells -> cells[1]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
