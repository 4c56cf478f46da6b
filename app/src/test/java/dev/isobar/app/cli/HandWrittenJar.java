package dev.isobar.app.cli;

import java.io.IOException;
import java.nio.file.Path;

/** A jar of topologies that were written by hand, in each of Storm's ways. */
public final class HandWrittenJar {
    private static final String HEAD = """
            package shop;
            import java.util.*;
            import org.apache.storm.*;
            import org.apache.storm.generated.*;
            import org.apache.storm.topology.*;
            import org.apache.storm.topology.base.*;
            import org.apache.storm.tuple.*;
            import org.apache.storm.utils.*;
            """;

    private static final String WORDS = """
            public class Words {
                public static class Lines extends BaseRichSpout {
                    private transient org.apache.storm.spout.SpoutOutputCollector out;
                    public void open(Map<String, Object> c, org.apache.storm.task.TopologyContext t, org.apache.storm.spout.SpoutOutputCollector out) { this.out = out; }
                    public void nextTuple() { Utils.sleep(100); out.emit(new Values("to be or not")); }
                    public void declareOutputFields(OutputFieldsDeclarer d) { d.declare(new Fields("line")); }
                }
                public static class Split extends BaseBasicBolt {
                    private String gap = " ";
                    public void execute(Tuple t, BasicOutputCollector out) { for (String w : t.getString(0).split(gap)) out.emit(new Values(w, w.length())); }
                    public void declareOutputFields(OutputFieldsDeclarer d) { d.declare(new Fields("word", "size")); d.declareStream("odd", true, new Fields("line")); }
                }
                public static class Last extends BaseWindowedBolt {
                    public void execute(org.apache.storm.windowing.TupleWindow w) {}
                }
                public static class Keep extends BaseStatefulBolt<org.apache.storm.state.KeyValueState<String, Long>> {
                    public void initState(org.apache.storm.state.KeyValueState<String, Long> state) {}
                    public void execute(Tuple t) {}
                }
                static TopologyBuilder builder() {
                    TopologyBuilder b = new TopologyBuilder();
                    b.setSpout("lines", new Lines());
                    b.setBolt("split", new Split(), 2).setNumTasks(4).localOrShuffleGrouping("lines").addConfiguration("topology.tick.tuple.freq.secs", 500);
                    b.setBolt("last", new Last().withTumblingWindow(BaseWindowedBolt.Count.of(5))).partialKeyGrouping("split", new Fields("word"));
                    b.setBolt("keep", new Keep(), 3).fieldsGrouping("split", new Fields("word", "size"));
                    return b;
                }
                public static void main(String[] names) throws Exception {
                    if (names.length == 0) { System.out.println("usage: Words NAME..."); System.exit(2); }
                    Config config = new Config();
                    config.putAll(Utils.readStormConfig());
                    config.put("shop.url", "http://shop/a");
                    config.put("shop.password", "hunter2");
                    for (String name : names) StormSubmitter.submitTopologyWithProgressBar(name, config, builder().createTopology());
                }
            }
            """;

    private static final String WAYS = """
            public class Ways extends ConfigurableTopology {
                protected int run(String[] args) { return submit("configurable", conf, Words.builder()); }
                public static void main(String[] args) throws Exception {
                    switch (args[0]) {
                        case "configurable" -> start(new Ways(), args);
                        case "local" -> {
                            try (ILocalCluster cluster = new LocalCluster(); LocalDRPC drpc = new LocalDRPC()) {
                                cluster.submitTopology("local", new Config(), Words.builder().createTopology());
                                Thread.sleep(Long.MAX_VALUE);
                            }
                        }
                        case "settings" -> {
                            Map<String, Object> read = Utils.readStormConfig();
                            Map<String, Object> seen = Map.of("seen", List.of(read.get("shop.sizes"), read.get("shop.title"), read.get(Config.STORM_THRIFT_TRANSPORT_PLUGIN)));
                            StormSubmitter.submitTopology("settings", seen, Words.builder().createTopology());
                        }
                        case "hang" -> { System.out.println("waiting"); Thread.sleep(Long.MAX_VALUE); }
                        case "nimbus" -> {
                            Map<String, Object> config = Utils.readStormConfig();
                            config.put(Config.NIMBUS_SEEDS, List.of("127.0.0.1"));
                            config.put(Config.NIMBUS_THRIFT_PORT, Integer.valueOf(args[1]));
                            SubmitOptions options = new SubmitOptions(TopologyInitialStatus.INACTIVE);
                            options.set_creds(new Credentials(Map.of("key", "value")));
                            StormSubmitter.submitTopology("aimed", config, Words.builder().createTopology(), options);
                            NimbusClient.Builder.withConf(config).buildWithNimbusHostPort("127.0.0.1", Integer.valueOf(args[1]));
                        }
                        default -> throw new RuntimeException("no such way");
                    }
                }
            }
            """;

    private static final String TRIDENT = """
            import org.apache.storm.trident.*;
            import org.apache.storm.trident.operation.builtin.*;
            import org.apache.storm.trident.testing.*;
            public class Batches {
                public static void main(String[] args) throws Exception {
                    FixedBatchSpout spout = new FixedBatchSpout(new Fields("line"), 2, new Values("to be"), new Values("or not"));
                    spout.setCycle(true);
                    TridentTopology trident = new TridentTopology();
                    trident.newStream("lines", spout).shuffle().each(new Fields("line"), new Split(), new Fields("word")).name("split")
                            .groupBy(new Fields("word"))
                            .persistentAggregate(new MemoryMapState.Factory(), new Count(), new Fields("count")).parallelismHint(2);
                    StormSubmitter.submitTopology("batches", new Config(), trident.build());
                }
            }
            """;

    private static final String STREAMS = """
            import org.apache.storm.streams.*;
            import org.apache.storm.streams.operations.mappers.*;
            import org.apache.storm.streams.windowing.*;
            public class Flow {
                public static void main(String[] args) throws Exception {
                    StreamBuilder builder = new StreamBuilder();
                    builder.newStream(new Words.Lines(), new ValueMapper<String>(0))
                            .flatMap(line -> Arrays.asList(line.split(" "))).mapToPair(word -> Pair.of(word, 1))
                            .window(TumblingWindows.of(BaseWindowedBolt.Count.of(8))).repartition(2).countByKey().print();
                    StormSubmitter.submitTopology("flow", new Config(), builder.build());
                }
            }
            """;

    private HandWrittenJar() {}

    public static Path jar(Path folder) throws IOException {
        return Jars.of(folder.resolve("the shop.jar"), HEAD + WORDS, HEAD + WAYS, HEAD + TRIDENT, HEAD + STREAMS);
    }
}
