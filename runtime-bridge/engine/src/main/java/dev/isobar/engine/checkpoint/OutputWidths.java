package dev.isobar.engine.checkpoint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;

/** How many values each of a card's streams has in this build. A result that an earlier build saved may have others. */
record OutputWidths(Map<String, Integer> byStream) {
    static OutputWidths of(TopologyContext card) {
        Map<String, Integer> widths = new HashMap<>();
        card.getThisStreams()
                .forEach(stream ->
                        widths.put(stream, card.getThisOutputFields(stream).size() - 1));
        return new OutputWidths(widths);
    }

    boolean fits(String stream, List<?> values) {
        return byStream.getOrDefault(stream, -1) == values.size();
    }
}
