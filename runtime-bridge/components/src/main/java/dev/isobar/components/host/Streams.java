package dev.isobar.components.host;

import dev.isobar.components.step.Row;
import dev.isobar.components.step.Step;
import java.util.List;
import java.util.stream.Stream;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** The streams and the hidden field that every hosted component has. */
public final class Streams {
    /** Carries one tuple from each task once all its finite input is done. */
    public static final String END = "isobar-end";

    /** Carries each rejected record. It is emitted on even when nothing is wired to it, so that Storm counts them. */
    public static final String ERRORS = "errors";

    static final List<String> ERROR_FIELDS = List.of("component", "source", "line", "error", "record");

    /** The last field of every tuple: its {@link Origin}. No field of the user's can have this name. */
    private static final String ORIGIN = "@origin";

    private Streams() {}

    static void declare(OutputFieldsDeclarer declarer, List<String> fields) {
        declarer.declare(withOrigin(fields));
        declareErrorsAndEnd(declarer);
    }

    static void declareErrorsAndEnd(OutputFieldsDeclarer declarer) {
        declarer.declareStream(ERRORS, withOrigin(ERROR_FIELDS));
        declarer.declareStream(END, new Fields());
    }

    static void declare(OutputFieldsDeclarer declarer, Step step) {
        declare(declarer, step.fields());
        step.namedStreams().forEach((stream, fields) -> declarer.declareStream(stream, withOrigin(fields)));
    }

    static boolean isEnd(Tuple tuple) {
        return tuple.getSourceStreamId().equals(END);
    }

    /** The values of a tuple to emit. Adds to the list that it is given. */
    @SuppressWarnings("NullAway") // Storm's tuples may hold nulls; its signatures do not say so.
    static List<Object> tuple(List<@Nullable Object> values, String origin) {
        values.add(origin);
        return values;
    }

    static Row row(Tuple tuple) {
        int size = tuple.size() - 1;
        return new Row(
                tuple.getFields().toList().subList(0, size), tuple.getValues().subList(0, size));
    }

    static String origin(Tuple tuple) {
        return tuple.getString(tuple.size() - 1);
    }

    private static Fields withOrigin(List<String> fields) {
        return new Fields(Stream.concat(fields.stream(), Stream.of(ORIGIN)).toList());
    }
}
