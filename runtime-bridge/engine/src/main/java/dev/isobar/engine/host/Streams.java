package dev.isobar.engine.host;

import dev.isobar.api.Step;
import dev.isobar.components.probe.protocol.StreamNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.storm.daemon.Acker;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** Declares and inspects the streams and the hidden field of hosted components. {@link StreamNames} describes each. */
public final class Streams {
    // Generated topologies name these three.
    public static final String END = StreamNames.END_OF_INPUT;
    public static final String MARKS = StreamNames.MARKS;
    public static final String WATERMARKS = StreamNames.WATERMARKS;

    public static final List<String> ERROR_FIELDS = List.of("component", "source", "line", "error", "record");

    private Streams() {}

    public static void declare(OutputFieldsDeclarer declarer, List<String> fields, Map<String, List<String>> named) {
        declareRecords(declarer, Step.DEFAULT_STREAM, fields);
        named.forEach((stream, its) -> declareRecords(declarer, stream, its));
        declareErrorsAndSignals(declarer);
    }

    private static void declareRecords(OutputFieldsDeclarer declarer, String stream, List<String> fields) {
        declarer.declareStream(stream, withOrigin(fields));
        declarer.declareStream(bundles(stream), true, new Fields("bundle"));
    }

    /** The direct stream that carries this stream's records under load, many to a tuple. */
    public static String bundles(String stream) {
        return StreamNames.bundlesOf(stream);
    }

    public static boolean isBundle(Tuple tuple) {
        return tuple.size() == 1 && tuple.getValue(0) instanceof Bundle;
    }

    /** 0 for a signal. */
    public static int recordsIn(Tuple tuple) {
        return isBundle(tuple) ? ((Bundle) tuple.getValue(0)).size() : carriesRows(tuple.getSourceStreamId()) ? 1 : 0;
    }

    public static void declareErrorsAndSignals(OutputFieldsDeclarer declarer) {
        declarer.declareStream(StreamNames.ERRORS, withOrigin(ERROR_FIELDS));
        declarer.declareStream(END, new Fields());
        declarer.declareStream(MARKS, new Fields(ProgressMark.FIELDS));
        declarer.declareStream(WATERMARKS, new Fields("splits", "unmarked"));
        declarer.declareStream(StreamNames.DONE, new Fields());
    }

    public static void declare(OutputFieldsDeclarer declarer, Step step) {
        declare(declarer, step.fields(), step.namedStreams());
    }

    static void declareFused(OutputFieldsDeclarer declarer, String id, Step step) {
        of(step).forEach((stream, fields) -> declareRecords(declarer, ofFused(id, stream), fields));
        declarer.declareStream(ofFused(id, StreamNames.ERRORS), withOrigin(ERROR_FIELDS));
    }

    /** The fields of each stream that a step emits on. */
    static Map<String, List<String>> of(Step step) {
        Map<String, List<String>> streams = new HashMap<>(step.namedStreams());
        streams.put(Step.DEFAULT_STREAM, step.fields());
        return streams;
    }

    /** The name in Storm of a stream of a step that is fused into another step's bolt. */
    public static String ofFused(String step, String stream) {
        return new StreamNames.Fused(step, stream).inStorm();
    }

    /** False for the streams of Storm and of Trident, and for Isobar's control streams. */
    public static boolean carriesRows(String stream) {
        return StreamNames.carriesData(stream) && !stream.startsWith("$");
    }

    /** A new set of the tasks that send this bolt a stream. */
    public static Set<Integer> senders(TopologyContext context, String stream) {
        return context.getThisSources().keySet().stream()
                .filter(input -> input.get_streamId().equals(stream))
                .flatMap(input -> context.getComponentTasks(input.get_componentId()).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** With no ackers every tuple counts as acked when it is sent, so an acked prefix would mean nothing. */
    public static boolean isTracked(TopologyContext context) {
        return !context.getComponentTasks(Acker.ACKER_COMPONENT_ID).isEmpty();
    }

    /**
     * Under an all grouping each task emits its own copy of a record. This is mixed into its ids, so that the copies do
     * not look like replays. Otherwise 0.
     */
    public static long copySalt(TopologyContext context) {
        boolean getsCopies = context.getThisSources().entrySet().stream()
                .anyMatch(input -> input.getValue().is_set_all()
                        && carriesRows(input.getKey().get_streamId()));
        return getsCopies ? -1L - context.getThisTaskIndex() : 0;
    }

    public static boolean isEnd(Tuple tuple) {
        return tuple.getSourceStreamId().equals(END);
    }

    /** The values of a tuple to emit, in a new list. */
    @SuppressWarnings("NullAway") // Storm's tuples may hold nulls; its signatures do not say so.
    public static List<Object> tuple(List<?> values, RecordId id) {
        List<Object> tuple = new ArrayList<>(values.size() + 1);
        for (int i = 0; i < values.size(); i++) {
            tuple.add(values.get(i));
        }
        tuple.add(id);
        return tuple;
    }

    private static Fields withOrigin(List<String> fields) {
        return new Fields(Stream.concat(fields.stream(), Stream.of(StreamNames.ORIGIN_FIELD))
                .toList());
    }
}
