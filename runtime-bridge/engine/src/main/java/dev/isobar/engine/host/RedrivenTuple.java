package dev.isobar.engine.host;

import dev.isobar.api.Row;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.state.Codec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter on its way back to one task.
 *
 * @param card the card that rejected it: the receiving bolt, a step that is fused into it, or a source that feeds it
 * @param wire the bolt's input by which it seems to come; null for a fused step
 */
public record RedrivenTuple(String card, @Nullable GlobalStreamId wire, Row row, RecordId id) {
    public static final Fields FIELDS = new Fields("card", "from", "stream", "row", "id");

    /** An input whose id is already the one that it has at this bolt, where several routes may meet. */
    static final class Reentered extends TupleImpl {
        private Reentered(Tuple input) {
            super(input);
        }
    }

    /** The row is encoded, since this build may not have registered the types of an earlier build's values. */
    public List<Object> values() {
        return new ArrayList<>(List.of(
                card,
                wire == null ? "" : wire.get_componentId(),
                wire == null ? "" : wire.get_streamId(),
                Codec.encode(new byte[0], List.of(row)),
                id));
    }

    static boolean is(Tuple tuple) {
        return StreamNames.REDRIVE.equals(tuple.getSourceStreamId());
    }

    static RedrivenTuple of(Tuple tuple) {
        return new RedrivenTuple(
                tuple.getString(0),
                tuple.getString(1).isEmpty() ? null : new GlobalStreamId(tuple.getString(1), tuple.getString(2)),
                (Row) Codec.decode(ByteBuffer.wrap(tuple.getBinary(3))).get(0),
                (RecordId) tuple.getValue(4));
    }

    /**
     * The tuple as it would have come over its wire, so that no host treats it specially. It is in the same tuple tree, and is
     * acked in place of the one that came. A fused step's is returned as it is, for its {@link Chain}.
     */
    static Tuple asInput(Tuple tuple, TopologyContext context) {
        RedrivenTuple letter = of(tuple);
        if (letter.wire == null) {
            return tuple;
        }
        String from = letter.wire.get_componentId();
        Tuple input = new TupleImpl(
                context,
                Streams.tuple(new ArrayList<>(letter.row.values()), letter.id),
                from,
                context.getComponentTasks(from).get(0),
                letter.wire.get_streamId(),
                tuple.getMessageId());
        return letter.card.equals(from) ? input : new Reentered(input);
    }

    /** Says why a letter's row is no input for a card that takes these fields, if it is none. */
    public static Optional<String> misfit(Row row, List<String> fields) {
        return fields.stream()
                .filter(field -> !row.fields().contains(field))
                .findFirst()
                .map(field -> "the card's input now has the field " + field + ", which the letter lacks");
    }
}
