package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.components.probe.protocol.RedriveRequest;
import dev.isobar.engine.state.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a dead letter keeps for a re-drive: the rejected values with their types, and the rest of their record id.
 *
 * @param firstPlace for a record that had been re-driven before, its {@link RecordId#firstPlace}. Otherwise 0
 * @param copy the index of the task that rejected it, which tells the copies of an all grouping apart
 */
public record LetterContent(long branch, RecordId.@Nullable Result result, long firstPlace, int copy, Kept kept) {
    /** What the card was given. */
    public sealed interface Kept {}

    /** The input of a step or a sink. */
    public record Input(Row row) implements Kept {}

    /** What a source could not decode, and why. */
    public record Undecoded(String reason, String text) implements Kept {}

    /** What a source has made of that since. */
    public record Decoded(Row row) implements Kept {}

    private static final String INPUT = "input";
    private static final String UNDECODED = "undecoded";
    private static final String DECODED = "decoded";

    /** Of a record as its source read it. */
    public LetterContent(Kept kept) {
        this(0, null, 0, 0, kept);
    }

    static LetterContent of(RecordId id, int copy, Row input) {
        return new LetterContent(
                id.branch(), id.result(), id.isRedriven() ? id.firstPlace() : 0, copy, new Input(input));
    }

    /**
     * The id under which the record goes through again. It keeps its fingerprint, so that after a rollback an append-only sink
     * knows it by either way.
     */
    public RecordId id(RedriveRequest.Letter letter, long split, long position) {
        Origin origin = new Origin(letter.source(), letter.line());
        RecordId rejected = new RecordId(origin, letter.split(), letter.position(), branch, null);
        return new RecordId(
                origin,
                split,
                position,
                branch,
                result == null ? null : result.inSequence(split),
                0,
                new RecordId.Redrive(
                        firstPlace != 0 ? firstPlace : rejected.firstPlace(),
                        Boolean.TRUE.equals(letter.overwrites())));
    }

    /** The key group in which the step of this split made the record, unless a later keyed step has given it another. */
    public OptionalInt keyGroupIn(long split) {
        return result != null && result.sequence() == split ? OptionalInt.of(result.keyGroup()) : OptionalInt.empty();
    }

    /** Empty if it has a value that no checkpoint could hold, or is too large for a request. */
    public Optional<String> text() throws IOException {
        List<?> parts;
        try {
            parts = (List<?>) requireNonNull(Codec.copy("a letter", keptParts()));
        } catch (BadValueException ofTheUsersOwnClass) {
            return Optional.empty();
        }
        List<?> ofResult = result == null
                ? List.of()
                : List.of(result.keyGroup(), result.fingerprint(), result.order(), result.sequence());
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write(Codec.encode(new byte[0], List.of(branch, ofResult, parts, firstPlace, copy)));
        }
        // With no slashes, which JSON may escape.
        return Optional.of(Base64.getUrlEncoder().encodeToString(packed.toByteArray()))
                .filter(text -> text.length() <= RedriveRequest.MAX_CONTENT_CHARS);
    }

    private List<?> keptParts() {
        if (kept instanceof Undecoded undecoded) {
            return List.of(UNDECODED, undecoded.reason(), undecoded.text());
        }
        return kept instanceof Input input ? List.of(INPUT, input.row()) : List.of(DECODED, ((Decoded) kept).row());
    }

    /** Throws for text that {@link #text()} did not give, which its checksum shows. */
    public static LetterContent parse(String text) throws IOException {
        try (InputStream in = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getUrlDecoder().decode(text)))) {
            List<?> all = Codec.decode(ByteBuffer.wrap(in.readAllBytes()));
            List<?> result = (List<?>) all.get(1);
            List<?> parts = (List<?>) all.get(2);
            // Earlier builds wrote no sequence, first place or copy.
            boolean whole = all.size() > 3;
            return new LetterContent(
                    (Long) all.get(0),
                    result.isEmpty()
                            ? null
                            : new RecordId.Result(
                                    (Integer) result.get(0),
                                    (Long) result.get(1),
                                    whole ? (Long) result.get(3) : 0,
                                    (Long) result.get(2)),
                    whole ? (Long) all.get(3) : 0,
                    whole ? (Integer) all.get(4) : 0,
                    switch ((String) parts.get(0)) {
                        case UNDECODED -> new Undecoded((String) parts.get(1), (String) parts.get(2));
                        case DECODED -> new Decoded((Row) parts.get(1));
                        default -> new Input((Row) parts.get(1));
                    });
        } catch (IOException | RuntimeException e) {
            throw new IOException("The letter's content is damaged", e);
        }
    }
}
