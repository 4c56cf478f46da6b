package dev.isobar.engine.checkpoint;

import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.Streams;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** Combines the latest {@link ProgressMark}s from all tasks of each upstream card. */
final class Upstream {
    /** Combining a card's marks takes time in proportion to its tasks, so it is done only this often for each round of them. */
    private static final int COMBINED_PER_ROUND = 16;

    /** The combined marks of one card. A split that several tasks share takes the progress of the slowest. */
    record Progress(Map<Long, ProgressMark.Split> splits, Map<String, Long> watermarks) {}

    private final Map<String, Integer> tasks = new HashMap<>();
    private final Map<String, Map<Integer, ProgressMark>> marks = new HashMap<>();
    private final Map<String, Progress> progress = new LinkedHashMap<>();
    private final Map<String, Integer> uncombined = new HashMap<>();

    /** With no ackers an acked prefix means nothing, so no marks are expected. */
    Upstream(TopologyContext context) {
        context.getThisSources().keySet().stream()
                .filter(input -> input.get_streamId().equals(Streams.MARKS) && Streams.isTracked(context))
                .map(GlobalStreamId::get_componentId)
                .filter(card -> !card.equals(StreamNames.REDRIVE_SPOUT))
                .forEach(card -> tasks.put(card, context.getComponentTasks(card).size()));
    }

    boolean sendsMarks() {
        return !tasks.isEmpty();
    }

    /** Takes a mark, and returns its card's progress. Empty until each of the card's tasks has sent one, and for most marks of many tasks. */
    Optional<Progress> take(Tuple tuple) {
        String card = tuple.getSourceComponent();
        if (card.equals(StreamNames.REDRIVE_SPOUT)) {
            // Its mark prunes replay filters. It is none of the cards, so no watermark waits for it.
            ProgressMark.Split split = ProgressMark.of(tuple).splits().get(0);
            return Optional.of(new Progress(Map.of(split.id(), split), Map.of()));
        }
        Map<Integer, ProgressMark> latest = marks.computeIfAbsent(card, unused -> new HashMap<>());
        latest.put(tuple.getSourceTask(), ProgressMark.of(tuple));
        if (!Objects.equals(latest.size(), tasks.get(card))
                || uncombined.merge(card, COMBINED_PER_ROUND, Integer::sum) < latest.size()) {
            return Optional.empty();
        }
        uncombined.remove(card);
        Progress all = new Progress(new HashMap<>(), new HashMap<>());
        for (ProgressMark mark : latest.values()) {
            mark.splits().forEach(split -> all.splits().merge(split.id(), split, Upstream::slower));
            mark.watermarks().forEach((field, time) -> all.watermarks().merge(field, time, Math::min));
        }
        progress.put(card, all);
        return Optional.of(all);
    }

    private static ProgressMark.Split slower(ProgressMark.Split a, ProgressMark.Split b) {
        return new ProgressMark.Split(
                a.id(),
                Math.min(a.ackedPrefix(), b.ackedPrefix()),
                Math.min(a.savedPrefix(), b.savedPrefix()),
                Collections.min(List.of(a.activity(), b.activity())));
    }

    /** Whether every task of every upstream card has sent a mark. */
    boolean isKnown() {
        return progress.size() == tasks.size();
    }

    Collection<Progress> cards() {
        return progress.values();
    }

    /** The progress of each card that has sent its marks, by its id. */
    Map<String, Progress> byCard() {
        return Collections.unmodifiableMap(progress);
    }

    /** The cards that have not sent their marks yet. */
    Stream<String> unheard() {
        return tasks.keySet().stream().filter(card -> !progress.containsKey(card));
    }

    Stream<ProgressMark.Split> splits() {
        return cards().stream().flatMap(card -> card.splits().values().stream());
    }
}
