package dev.isobar.benchmarks.handwritten;

import dev.isobar.benchmarks.input.AdEvents;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Orders;
import dev.isobar.benchmarks.input.Payments;
import dev.isobar.benchmarks.input.Visits;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Each job as an acked topology with no checkpoints. Like the drawings, each has two executors for its keyed step. */
public final class StormJobs {
    /**
     * The settings of Storm's guide to performance, apart from waits and sampling. Max pending is low enough that the acker's
     * queue never fills: after back-pressure Storm can leave a partial batch unflushed, until its tuples time out.
     */
    public static final Map<String, Object> CONFIG = Map.of(
            Config.TOPOLOGY_MAX_SPOUT_PENDING, 5_000,
            Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 100,
            Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);

    private static final int KEYED_EXECUTORS = 2;

    private StormJobs() {}

    public static StormTopology create(Job job, String scoreboard, String campaigns, Visits visits) {
        TopologyBuilder builder = new TopologyBuilder();
        switch (job) {
            case AD_CAMPAIGNS -> adCampaigns(builder, scoreboard, campaigns);
            case RUNNING_COUNT -> runningCount(builder, scoreboard, visits);
            case WINDOWED_JOIN -> windowedJoin(builder, scoreboard);
        }
        return builder.createTopology();
    }

    private static void adCampaigns(TopologyBuilder builder, String scoreboard, String campaigns) {
        AdEvents events = new AdEvents();
        builder.setSpout(
                "events",
                new InputSpout(
                        scoreboard,
                        Job.AD_CAMPAIGNS,
                        0,
                        new Fields("text"),
                        number -> new Values(events.json(number))));
        builder.setBolt("views", new ViewsBolt(campaigns)).localOrShuffleGrouping("events");
        builder.setBolt("count", new WindowCountBolt(scoreboard), KEYED_EXECUTORS)
                .fieldsGrouping("views", new Fields("campaign"))
                .allGrouping("events", InputSpout.END);
    }

    private static void runningCount(TopologyBuilder builder, String scoreboard, Visits visits) {
        Fields user = new Fields("user");
        builder.setSpout(
                "visits",
                new InputSpout(scoreboard, Job.RUNNING_COUNT, 0, user, number -> new Values(visits.user(number))));
        builder.setBolt("count", new RunningCountBolt(scoreboard), KEYED_EXECUTORS)
                .fieldsGrouping("visits", user);
    }

    private static void windowedJoin(TopologyBuilder builder, String scoreboard) {
        builder.setSpout(
                WindowJoinBolt.ORDERS,
                new InputSpout(
                        scoreboard,
                        Job.WINDOWED_JOIN,
                        Orders.STREAM,
                        new Fields("order_id", "at", "amount"),
                        number -> new Values(number, Job.timeOf(number), Orders.amount(number))));
        builder.setSpout(
                "payments",
                new InputSpout(
                        scoreboard,
                        Job.WINDOWED_JOIN,
                        Payments.STREAM,
                        new Fields("order_id", "at", "method", "paid"),
                        number -> new Values(
                                Payments.order(number),
                                Job.timeOf(number),
                                Payments.method(number),
                                Payments.paid(number))));
        Fields key = new Fields("order_id");
        builder.setBolt("join", new WindowJoinBolt(scoreboard), KEYED_EXECUTORS)
                .fieldsGrouping(WindowJoinBolt.ORDERS, key)
                .fieldsGrouping("payments", key)
                .allGrouping(WindowJoinBolt.ORDERS, InputSpout.END)
                .allGrouping("payments", InputSpout.END);
    }
}
