package dev.isobar.engine.own;

import dev.isobar.api.Origin;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Puts an id on each tuple that a raw bolt emits. The bolt may call it from any thread, and at any time. */
final class IdCollector extends OutputCollector {
    /** The error reported when a bolt emits in a way that breaks exactly-once results. */
    static final class NotExact extends Exception {
        private NotExact(String message) {
            super(message, null, false, false);
        }
    }

    private final PoisonRecords poison;
    private final Set<String> streamsWithId;
    private final RecordId unidentified;
    private final long copySalt;

    /** By stream, the nearest checkpointed card downstream. Cleared by the first warning, so that there is only one. */
    private final Map<String, String> checkpointed = new ConcurrentHashMap<>();

    IdCollector(TopologyContext context, OutputCollector output, PoisonRecords poison, boolean warns) {
        super(output);
        this.poison = poison;
        this.streamsWithId = context.getThisStreams().stream()
                .filter(stream -> context.getThisOutputFields(stream).contains(StreamNames.ORIGIN_FIELD))
                .collect(Collectors.toUnmodifiableSet());
        this.unidentified = RecordId.unidentified(new Origin(context.getThisComponentId(), 0));
        this.copySalt = Streams.copySalt(context);
        if (warns && Streams.isTracked(context)) {
            Manifest.in(context.getConf())
                    .ifPresent(manifest -> streamsWithId.forEach(stream ->
                            nearestIn(manifest, context, stream).ifPresent(card -> checkpointed.put(stream, card))));
        }
    }

    private static Optional<String> nearestIn(Manifest manifest, TopologyContext context, String stream) {
        Set<String> seen = new HashSet<>();
        List<String> found = new ArrayList<>(
                context.getThisTargets().getOrDefault(stream, Map.of()).keySet());
        for (int i = 0; i < found.size(); i++) {
            String card = found.get(i);
            if (manifest.card(card).isPresent()) {
                return Optional.of(card);
            }
            if (seen.add(card)) {
                context.getTargets(card).forEach((onward, targets) -> {
                    if (Streams.carriesRows(onward)) {
                        found.addAll(targets.keySet());
                    }
                });
            }
        }
        return Optional.empty();
    }

    @Override
    public List<Integer> emit(String stream, @Nullable Collection<Tuple> anchors, List<Object> values) {
        return super.emit(stream, anchors, withId(stream, anchors, values));
    }

    @Override
    public void emitDirect(int task, String stream, @Nullable Collection<Tuple> anchors, List<Object> values) {
        super.emitDirect(task, stream, anchors, withId(stream, anchors, values));
    }

    @Override
    public void ack(Tuple input) {
        poison.ack(input);
    }

    @Override
    public void fail(Tuple input) {
        poison.fail(input);
    }

    @Override
    public void reportError(Throwable error) {
        poison.reportError(error);
    }

    private List<Object> withId(String stream, @Nullable Collection<Tuple> anchors, List<Object> values) {
        if (!streamsWithId.contains(stream)) {
            return values;
        }
        List<Object> tuple = new ArrayList<>(values.size() + 1);
        tuple.addAll(values);
        Collection<Tuple> inputs = anchors == null ? List.of() : anchors;
        trace(stream, inputs, values);
        tuple.add(idFor(stream, inputs));
        return tuple;
    }

    private static void trace(String stream, Collection<Tuple> anchors, List<Object> values) {
        for (Tuple anchor : anchors) {
            Delivery delivery = Delivery.of(anchor);
            if (delivery != null) {
                delivery.visit().emitted(stream, values);
            }
        }
    }

    private RecordId idFor(String stream, Collection<Tuple> anchors) {
        if (anchors.size() > 1) {
            return warn(stream, "with several anchors");
        }
        Tuple anchor = anchors.isEmpty() ? null : anchors.iterator().next();
        if (anchor == null || Utils.isSystemId(anchor.getSourceComponent())) {
            return warn(stream, "that is anchored to no input");
        }
        Delivery delivery = Delivery.of(anchor);
        if (delivery == null) {
            // The anchor came from a raw spout, whose card already shows the warning.
            return unidentified;
        }
        if (delivery.isAcked()) {
            // The acked prefix may have passed the input's id, and a replay filter would then drop this tuple.
            return warn(stream, "after it had acked the anchor");
        }
        return delivery.id().child(delivery.nextChild(stream)).salted(copySalt);
    }

    private RecordId warn(String stream, String how) {
        String card = checkpointed.get(stream);
        if (card != null && checkpointed.remove(stream, card)) {
            checkpointed.clear();
            super.reportError(new NotExact("Results may not be exact after a failure: it emitted a tuple " + how
                    + " on the stream " + stream + ", so " + card + " cannot tell that tuple's replay from a new one."
                    + " Anchor each emit to one input before acking that, or write a Step or a KeyedStep"));
        }
        return unidentified;
    }
}
