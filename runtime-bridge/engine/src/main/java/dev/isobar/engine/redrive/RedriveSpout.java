package dev.isobar.engine.redrive;

import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.protocol.RedriveRequest;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.RedrivenTuple;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.Tasks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends dead letters back to the cards that rejected them, as the records of a split of its own. Each goes directly to one
 * task, so no other branch sees it again.
 */
@SuppressWarnings("NullAway.Init") // Storm calls open() first, in the worker.
public final class RedriveSpout extends BaseRichSpout implements ICredentialsListener {
    private static final Logger LOG = LoggerFactory.getLogger(RedriveSpout.class);
    private static final long serialVersionUID = 1;
    private static final String ID = StreamNames.REDRIVE_SPOUT;
    private static final long IDLE_MILLIS = 100;
    private static final long REPLAY_AFTER_NANOS = TimeUnit.MILLISECONDS.toNanos(500);
    private static final int MAX_PENDING = 1_000;

    /** A tuple in flight, which is its own message id. */
    private record Sent(long position, ReturnRoutes.Parcel parcel) {}

    private record Replay(Sent sent, long dueNanos) {}

    private final StateStore store;
    private final Map<String, Source> sources = new TreeMap<>();

    private transient Secrets secrets;
    private transient @Nullable String request;
    private transient SpoutOutputCollector collector;
    private transient Environment environment;
    private transient Redriver redriver;
    private transient Environment.Loop loop;
    private transient ProgressMark.Sender marks;
    private transient Queue<Replay> replays;

    /** By position, how many of a letter's tuples are not acked. */
    private transient Map<Long, Integer> unacked;

    public RedriveSpout(StateStore store) {
        this.store = store;
    }

    /** Names a source of the topology, which decodes its own letters again. */
    public RedriveSpout source(String id, Source source) {
        sources.put(id, source);
        return this;
    }

    /** Adds this spout to the topology, and subscribes the engine's bolts to it. */
    public StormTopology addTo(StormTopology topology) {
        TopologyBuilder alone = new TopologyBuilder();
        // Under the resource-aware scheduler it would otherwise be given as much as a card.
        alone.setSpout(ID, this, 1).setNumTasks(1).setCPULoad(1).setMemoryLoad(32);
        topology.get_spouts().putAll(alone.createTopology().get_spouts());
        for (Bolt bolt : topology.get_bolts().values()) {
            ComponentCommon common = bolt.get_common();
            if (LetterWires.takesMarks(bolt)) {
                common.put_to_inputs(new GlobalStreamId(ID, Streams.MARKS), Grouping.all(new NullStruct()));
            }
            if (common.get_streams().containsKey(StreamNames.DONE)) {
                common.put_to_inputs(new GlobalStreamId(ID, StreamNames.REDRIVE), Grouping.direct(new NullStruct()));
            }
        }
        LetterWires.addTo(topology);
        return topology;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declareStream(StreamNames.REDRIVE, true, RedrivenTuple.FIELDS);
        declarer.declareStream(Streams.MARKS, new Fields(ProgressMark.FIELDS));
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return new HashMap<>(Map.of(Config.TOPOLOGY_MAX_SPOUT_PENDING, MAX_PENDING));
    }

    @Override
    public void setCredentials(@Nullable Map<String, String> credentials) {
        secrets = Tasks.renewed(secrets, credentials);
        request = credentials == null ? null : credentials.get(RedriveRequest.CREDENTIAL);
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector output) {
        collector = output;
        environment = Environment.of(context);
        marks = new ProgressMark.Sender(context);
        replays = new ArrayDeque<>();
        unacked = new HashMap<>();
        redriver = new Redriver(context, store, sources, secrets);
        loop = environment.start(
                redriver,
                Duration.ofMillis(500),
                failure -> LOG.warn("Dead letters cannot be re-driven for now", secrets.conceal(failure)));
    }

    @Override
    public void nextTuple() {
        if (request != null) {
            redriver.request(request);
            request = null;
            loop.wake();
        }
        ProgressMark.Split progress = redriver.progress();
        if (progress != null) {
            marks.due(environment.millis(), () -> new ProgressMark(List.of(progress), Map.of()))
                    .ifPresent(mark -> collector.emit(Streams.MARKS, mark));
        }
        Replay replay = replays.peek();
        if (replay != null && environment.nanos() - replay.dueNanos() >= 0) {
            send(replays.remove().sent());
            return;
        }
        Redriver.Dispatch next = redriver.nextToSend();
        if (next != null && next.parcels().isEmpty()) {
            redriver.acked(next.position());
        } else if (next != null) {
            unacked.put(next.position(), next.parcels().size());
            next.parcels().forEach(parcel -> send(new Sent(next.position(), parcel)));
        } else if (unacked.isEmpty()) {
            // Storm would ask again a thousand times a second, for as long as the topology runs.
            environment.gather(IDLE_MILLIS);
        }
    }

    private void send(Sent sent) {
        collector.emitDirect(
                sent.parcel().task(), StreamNames.REDRIVE, sent.parcel().tuple().values(), sent);
    }

    @Override
    public void ack(Object id) {
        long position = ((Sent) id).position();
        if (unacked.merge(position, -1, Integer::sum) == 0) {
            unacked.remove(position);
            redriver.acked(position);
        }
    }

    @Override
    public void fail(Object id) {
        replays.add(new Replay((Sent) id, environment.nanos() + REPLAY_AFTER_NANOS));
    }

    @Override
    public void close() {
        loop.stop();
    }
}
