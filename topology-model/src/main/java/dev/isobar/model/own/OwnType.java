package dev.isobar.model.own;

import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;

/**
 * A raw Storm spout or bolt, in Java or as a script. It has no host, and does its own anchoring and acking. Isobar
 * cannot know what state it keeps, so it gets no spare tasks.
 */
public sealed interface OwnType extends CodeType permits JavaType, ScriptType {
    Caveat RAW_SPOUT = new Caveat(
            "Not exact after a crash",
            "Isobar keeps no position for this spout and cannot recognise its replays. A tuple that its code does not emit"
                    + " again after a failure is lost, and one that it does may be counted twice. For exact results,"
                    + " write a Source instead.");

    /** What the help of a raw bolt says about replays. */
    String RAW_BOLT_HELP =
            "Results after it stay exact if it anchors each emit to one input, and gives a replay the same."
                    + " A record on which it keeps failing becomes a dead letter.";

    @Override
    default List<String> streams(Values values) {
        return outputs(values).stream().map(OutputStreamRow::name).distinct().toList();
    }

    @Override
    default boolean isDirect(String stream, Values values) {
        return outputs(values).stream().anyMatch(row -> row.name().equals(stream) && row.direct());
    }

    @Override
    default EngineHost host() {
        return EngineHost.NONE;
    }

    @Override
    default String code(Schema input, Values values, Code code) {
        throw new UnsupportedOperationException("A " + about().name() + " has no host to give code to");
    }
}
