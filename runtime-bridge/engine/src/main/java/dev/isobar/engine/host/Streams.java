package dev.isobar.engine.host;

import dev.isobar.api.Origin;
import dev.isobar.api.Step;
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
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** The streams and the hidden field that every hosted component has. */
public final class Streams {
    /** Carries one tuple from each task once all its finite input is done. */
    public static final String END = "isobar-end";

    /** Carries each rejected record. It is emitted on even when nothing is wired to it, so that Storm counts them. */
    public static final String ERRORS = "errors";

    /** Carries {@link Mark}s. */
    public static final String MARKS = "isobar-marks";

    /** Carries {@link Sightings}. */
    public static final String SIGHTINGS = "isobar-sightings";

    public static final List<String> ERROR_FIELDS = List.of("component", "source", "line", "error", "record");

    /** The last field of every built-in component's tuples: its {@link Origin}. No field of the user's can have this name. */
    public static final String ORIGIN = "@origin";

    private Streams() {}

    static void declare(OutputFieldsDeclarer declarer, List<String> fields) {
        declarer.declare(withOrigin(fields));
        declareErrorsAndEnd(declarer);
    }

    static void declareErrorsAndEnd(OutputFieldsDeclarer declarer) {
        declarer.declareStream(ERRORS, withOrigin(ERROR_FIELDS));
        declarer.declareStream(END, new Fields());
        declarer.declareStream(MARKS, new Fields(Mark.FIELDS));
        declarer.declareStream(SIGHTINGS, new Fields(Sightings.FIELDS));
    }

    public static void declare(OutputFieldsDeclarer declarer, Step step) {
        declare(declarer, step.fields());
        step.namedStreams().forEach((stream, fields) -> declarer.declareStream(stream, withOrigin(fields)));
    }

    static void declareFused(OutputFieldsDeclarer declarer, String id, Step step) {
        of(step).forEach((stream, fields) -> declarer.declareStream(ofFused(id, stream), withOrigin(fields)));
        declarer.declareStream(ofFused(id, ERRORS), withOrigin(ERROR_FIELDS));
    }

    /** The fields of each stream that a step emits on. */
    static Map<String, List<String>> of(Step step) {
        Map<String, List<String>> streams = new HashMap<>(step.namedStreams());
        streams.put(Step.DEFAULT_STREAM, step.fields());
        return streams;
    }

    /** What Storm calls the stream of a step that is fused into another's bolt. No stream's own name has an {@code @}. */
    public static String ofFused(String step, String stream) {
        return stream + "@" + step;
    }

    /** False for Storm's own streams, and for the hosts' signals. */
    public static boolean carriesRows(String stream) {
        return !stream.startsWith("isobar-") && !Utils.isSystemId(stream);
    }

    /** A new set of the tasks that send this bolt a stream. */
    public static Set<Integer> senders(TopologyContext context, String stream) {
        return context.getThisSources().keySet().stream()
                .filter(input -> input.get_streamId().equals(stream))
                .flatMap(input -> context.getComponentTasks(input.get_componentId()).stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** With no ackers every tuple counts as acked when it is sent, so a floor would mean nothing. */
    public static boolean isTracked(TopologyContext context) {
        return !context.getComponentTasks(Acker.ACKER_COMPONENT_ID).isEmpty();
    }

    /** Whether this task's records are to be stamped and marked. */
    public static boolean marksAreHeard(TopologyContext context) {
        return isTracked(context) && context.getThisTargets().containsKey(MARKS);
    }

    public static boolean isEnd(Tuple tuple) {
        return tuple.getSourceStreamId().equals(END);
    }

    /** The values of a tuple to emit. Adds to the list that it is given. */
    @SuppressWarnings("NullAway") // Storm's tuples may hold nulls; its signatures do not say so.
    static List<Object> tuple(List<@Nullable Object> values, String origin) {
        values.add(origin);
        return values;
    }

    private static Fields withOrigin(List<String> fields) {
        return new Fields(Stream.concat(fields.stream(), Stream.of(ORIGIN)).toList());
    }
}
