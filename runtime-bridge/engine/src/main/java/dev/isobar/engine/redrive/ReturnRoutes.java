package dev.isobar.engine.redrive;

import dev.isobar.api.Row;
import dev.isobar.components.probe.protocol.RedriveRequest;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.engine.host.DeadLetters;
import dev.isobar.engine.host.LetterContent;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.RedrivenTuple;
import dev.isobar.engine.host.Streams;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.storm.daemon.GrouperFactory;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;

/** Finds the tasks that a dead letter goes back to in this build. An exception says why there are none, as a clause. */
final class ReturnRoutes {
    /** A tuple for one task. */
    record Parcel(int task, RedrivenTuple tuple) {}

    private final TopologyContext context;
    private final long split;
    private final Set<String> hosts;
    private final List<Manifest.Card> checkpointed;

    ReturnRoutes(TopologyContext context, long split) {
        this.context = context;
        this.split = split;
        this.hosts = new TreeSet<>(context.getThisTargets()
                .getOrDefault(StreamNames.REDRIVE, Map.of())
                .keySet());
        this.checkpointed = Manifest.in(context.getConf()).map(Manifest::cards).orElse(List.of());
    }

    /** The present name of the card that wrote the letter. Only a card with checkpoints is known after a rename. */
    String cardOf(RedriveRequest.Letter letter) {
        return checkpointed.stream()
                .filter(card -> DeadLetters.isOfCard(letter.id(), card.id()))
                .map(Manifest.Card::name)
                .findFirst()
                .orElse(letter.component());
    }

    /** For a letter whose content is a card's input, or what its source has decoded. */
    List<Parcel> of(RedriveRequest.Letter letter, long position) throws IOException {
        LetterContent content = LetterContent.parse(letter.content());
        RecordId id = content.id(letter, split, position);
        String card = cardOf(letter);
        if (content.kept() instanceof LetterContent.Decoded decoded) {
            return fromSource(card, decoded.row(), id);
        }
        Row row = ((LetterContent.Input) content.kept()).row();
        if (hosts.contains(card)) {
            GlobalStreamId wire = wireInto(card, row);
            // Under an all grouping, each task's copy has a letter of its own.
            List<Parcel> copies = parcels(card, wire, card, row, id);
            return List.of(copies.get(content.copy() % copies.size()));
        }
        for (String host : hosts) {
            if (context.getComponentStreams(host).contains(Streams.ofFused(card, StreamNames.ERRORS))) {
                return List.of(new Parcel(anyTask(host, id), new RedrivenTuple(card, null, row, id)));
            }
        }
        throw new IOException("this build has no step or sink named " + card);
    }

    private List<Parcel> fromSource(String source, Row row, RecordId id) throws IOException {
        if (!context.getComponentIds().contains(source)) {
            throw new IOException("this build has no source named " + source);
        }
        List<Parcel> parcels = new ArrayList<>();
        for (String bolt : new TreeSet<>(context.getTargets(source)
                .getOrDefault(Utils.DEFAULT_STREAM_ID, Map.of())
                .keySet())) {
            if (!hosts.contains(bolt)) {
                throw new IOException(source + " feeds the Storm bolt " + bolt + ", which takes no re-driven record");
            }
            parcels.addAll(parcels(source, new GlobalStreamId(source, Utils.DEFAULT_STREAM_ID), bolt, row, id));
        }
        return parcels;
    }

    /** A card tells its inputs apart only by their fields. */
    private GlobalStreamId wireInto(String card, Row row) throws IOException {
        List<GlobalStreamId> wires = new TreeMap<>(context.getSources(card))
                .keySet().stream()
                        .filter(wire -> Streams.carriesRows(wire.get_streamId())
                                && context.getComponentOutputFields(wire).contains(StreamNames.ORIGIN_FIELD))
                        .toList();
        List<GlobalStreamId> same =
                wires.stream().filter(wire -> fields(wire).equals(row.fields())).toList();
        List<GlobalStreamId> fitting = !same.isEmpty()
                ? same
                : wires.stream()
                        .filter(wire -> row.fields().containsAll(fields(wire)))
                        .toList();
        if (wires.isEmpty() || fitting.stream().map(this::fields).distinct().count() > 1) {
            throw new IOException("it is not clear by which input of " + card + " the letter came");
        }
        return fitting.isEmpty() ? wires.get(0) : fitting.get(0);
    }

    private List<String> fields(GlobalStreamId wire) {
        List<String> all = context.getComponentOutputFields(wire).toList();
        return all.subList(0, all.size() - 1);
    }

    private List<Parcel> parcels(String card, GlobalStreamId wire, String bolt, Row kept, RecordId id)
            throws IOException {
        List<String> fields = fields(wire);
        String misfit = RedrivenTuple.misfit(kept, fields).orElse(null);
        if (misfit != null) {
            throw new IOException(misfit);
        }
        RedrivenTuple tuple = new RedrivenTuple(card, wire, new Row(fields, kept.select(fields)), id);
        return tasks(wire, bolt, Streams.tuple(kept.select(fields), id), id).stream()
                .map(task -> new Parcel(task, tuple))
                .toList();
    }

    /** By the wire's own grouping, so that a key reaches its state, and a replay the task that has seen it. */
    private List<Integer> tasks(GlobalStreamId wire, String bolt, List<Object> values, RecordId id) throws IOException {
        Grouping grouping = context.getSources(bolt).get(wire);
        if (grouping == null
                || !(grouping.is_set_fields() || grouping.is_set_all() || grouping.is_set_custom_serialized())) {
            return List.of(anyTask(bolt, id));
        }
        try {
            List<Integer> tasks = GrouperFactory.mkGrouper(
                            context,
                            wire.get_componentId(),
                            wire.get_streamId(),
                            context.getComponentOutputFields(wire),
                            grouping,
                            context.getComponentTasks(bolt),
                            context.getConf())
                    .chooseTasks(
                            context.getComponentTasks(wire.get_componentId()).get(0), values);
            return tasks.isEmpty() ? List.of(anyTask(bolt, id)) : tasks;
        } catch (RuntimeException ofTheUsersGrouping) {
            throw new IOException(
                    "the grouping into " + bolt + " fails on it: " + ofTheUsersGrouping, ofTheUsersGrouping);
        }
    }

    private int anyTask(String bolt, RecordId id) {
        List<Integer> tasks = context.getComponentTasks(bolt);
        return tasks.get(Math.floorMod(id.position(), tasks.size()));
    }
}
