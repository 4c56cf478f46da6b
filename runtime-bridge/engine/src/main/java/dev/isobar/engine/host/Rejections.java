package dev.isobar.engine.host;

import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.components.probe.Tracer;
import dev.isobar.components.probe.protocol.DeadLetter;
import dev.isobar.components.probe.protocol.Rejection;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.deployment.Manifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.storm.task.IErrorReporter;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Reports one task's rejected records, and writes them to {@link DeadLetters} if the errors stream is not wired. */
public final class Rejections {
    /** The longest record that a source reads. */
    private static final int MAX_RECORD_CHARS = 1_000_000;

    private static final int MAX_REASON_CHARS = 10_000;
    private static final int MAX_SHOWN_CHARS = 300;

    private final HostedCard card;
    private final boolean wired;
    private final boolean redrives;
    private final boolean hasListeners;
    private final Environment environment;
    private final SparseErrors errors;
    private final Tracer tracer;
    private @Nullable DeadLetters deadLetters;

    Rejections(HostedCard card, IErrorReporter reporter) {
        this(card, reporter, card.hasSubscribers(StreamNames.ERRORS));
    }

    private Rejections(HostedCard card, IErrorReporter reporter, boolean wired) {
        this.card = card;
        this.wired = wired;
        this.redrives = card.context().getComponentIds().contains(StreamNames.REDRIVE_SPOUT);
        this.hasListeners = card.context().getThisTargets().containsKey(StreamNames.LETTERS);
        this.environment = Environment.of(card.context());
        this.errors = new SparseErrors(card, reporter, environment);
        this.tracer = Tracer.of(card.context(), card.id());
    }

    /** Always writes dead letters. For a raw bolt, whose stream named "errors" is the user's own. */
    public static Rejections alwaysKept(TopologyContext context, IErrorReporter reporter) {
        return new Rejections(HostedCard.of(context), reporter, false);
    }

    boolean wired() {
        return wired;
    }

    /**
     * Whether the record's letter must be announced on {@link StreamNames#LETTERS}, in the record's tuple tree. An earlier build
     * may have passed the record, and the cards that have it must go on knowing so when it is re-driven.
     */
    boolean announces(RecordId id) {
        return hasListeners && !wired && id.isIdentified();
    }

    /** Returns the tuple to emit on the errors stream. Throws if the dead letter cannot be written. */
    public List<Object> reject(RecordId id, String reason, String record, @Nullable Throwable cause)
            throws IOException {
        return reject(id, reason, record, cause, null);
    }

    /** With {@code kept}, for a record that has had no effect here, and so can be re-driven. */
    List<Object> reject(
            RecordId id, String reason, String record, @Nullable Throwable cause, @Nullable LetterContent kept)
            throws IOException {
        tracer.rejected(id.trace(), id);
        Origin origin = id.origin();
        List<@Nullable Object> values = new ArrayList<>(List.of(
                card.id(),
                origin.source(),
                origin.line(),
                cut(reason, MAX_REASON_CHARS),
                cut(record, MAX_RECORD_CHARS)));
        if (!wired) {
            keep(id, values, kept);
        }
        errors.report(() -> new RejectedRecord(
                new Rejection(
                        oneLine(origin + ": " + reason),
                        oneLine(record),
                        wired
                                ? "Sent to the errors stream"
                                : "Kept in " + deadLetters().file()),
                cause));
        return Streams.tuple(values, id);
    }

    /** Writes the parts of a {@link DeadLetter}. */
    private void keep(RecordId id, List<?> rejection, @Nullable LetterContent kept) throws IOException {
        List<String> fields = new ArrayList<>(Streams.ERROR_FIELDS);
        List<@Nullable Object> values = new ArrayList<>(rejection);
        fields.add("time");
        values.add(environment.millis());
        if (id.isIdentified()) {
            Collections.addAll(fields, "split", "position");
            Collections.addAll(values, id.split(), id.position());
            if (kept != null && redrives) {
                kept.text().ifPresent(content -> {
                    fields.add("content");
                    values.add(content);
                });
            }
        }
        deadLetters().keep(id.isIdentified() ? id.hash() : environment.random(), new Row(fields, values));
    }

    /** Uses the card's id from the manifest where it has one, so that its dead letters are still recognised after a rename. */
    private DeadLetters deadLetters() {
        if (deadLetters == null) {
            String id = Manifest.in(card.context().getConf())
                    .flatMap(manifest -> manifest.card(card.id()))
                    .map(Manifest.Card::id)
                    .orElse(card.id());
            deadLetters = new DeadLetters(environment.workerFolder(), id);
        }
        return deadLetters;
    }

    private static String oneLine(String text) {
        return cut(text, MAX_SHOWN_CHARS).replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }

    private static String cut(String text, int max) {
        return text.length() <= max ? text : text.substring(0, max) + "...";
    }
}
