package dev.isobar.engine.redrive;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.probe.protocol.RedriveReport.Refused;
import dev.isobar.components.probe.protocol.RedriveRequest.Letter;
import dev.isobar.components.probe.protocol.RunAncestry;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.ParentState;
import dev.isobar.engine.host.LetterContent;
import dev.isobar.engine.host.ReleasedResults;
import dev.isobar.engine.host.SourceOffsets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which letters of one request may be taken, and has sources decode theirs again. It changes nothing. */
final class LetterIntake {
    private static final String UNDER_WAY =
            "its record is not acked yet, and may still be replayed. Try again in a moment";

    private final Checkpoints checkpoints;
    private final RedriveLedger ledger;
    private final ReturnRoutes routes;
    private final Map<String, Source> sources;
    private final Secrets secrets;
    private final List<Refused> refused = new ArrayList<>();

    LetterIntake(
            Checkpoints checkpoints,
            RedriveLedger ledger,
            ReturnRoutes routes,
            Map<String, Source> sources,
            Secrets secrets) {
        this.checkpoints = checkpoints;
        this.ledger = ledger;
        this.routes = routes;
        this.sources = sources;
        this.secrets = secrets;
    }

    List<Refused> refused() {
        return refused;
    }

    void refuse(Letter letter, String reason) {
        refused.add(new Refused(letter.id(), secrets.conceal(reason), false));
    }

    /** The letters that may be taken, in their order. Those that the ledger has are neither returned nor refused. */
    List<Letter> admit(List<Letter> letters) throws IOException {
        Optional<Map<Long, Long>> saved = savedOffsets();
        List<RunAncestry.Released> released = ReleasedResults.inRunOf(checkpoints.card());
        Map<String, Letter> admitted = new LinkedHashMap<>();
        Map<String, Map<String, Source.Bad>> undecoded = new HashMap<>();
        for (Letter letter : letters) {
            if (ledger.has(letter.id()) || admitted.containsKey(letter.id())) {
                continue;
            }
            try {
                check(letter, saved, released);
                if (LetterContent.parse(letter.content()).kept() instanceof LetterContent.Undecoded text) {
                    Origin origin = new Origin(letter.source(), letter.line());
                    undecoded
                            .computeIfAbsent(routes.cardOf(letter), unused -> new LinkedHashMap<>())
                            .put(letter.id(), new Source.Bad(origin, text.reason(), text.text()));
                }
                admitted.put(letter.id(), letter);
            } catch (IOException e) {
                refuse(letter, String.valueOf(e.getMessage()));
            }
        }
        undecoded.forEach((source, records) -> decode(source, records, admitted));
        return List.copyOf(admitted.values());
    }

    /** Throws with the reason for a refusal. */
    private void check(Letter letter, Optional<Map<Long, Long>> saved, List<RunAncestry.Released> released)
            throws IOException {
        if (checkpoints.flushes()) {
            throw new IOException("this run only flushes windows");
        }
        Optional<Lapse> lapse = Lapse.of(ledger.ancestry(), letter);
        if (lapse.isPresent()) {
            throw new IOException(lapse.get().sentence);
        }
        if (SplitKind.REDRIVE.has(letter.split())) {
            String doneIn = ledger.doneIn(letter.position()).orElse(letter.run());
            if (!doneIn.equals(letter.run())) {
                throw new IOException(doneIn.isEmpty() ? UNDER_WAY : Lapse.SENT_AGAIN.sentence);
            }
        } else if (saved.isEmpty() || letter.position() >= saved.get().getOrDefault(letter.split(), Long.MAX_VALUE)) {
            throw new IOException(UNDER_WAY);
        } else if (letter.run().equals(checkpoints.card().run())
                && Lapse.ofResult(released, letter.split(), letter.position(), letter.content())
                        .isPresent()) {
            throw new IOException(UNDER_WAY);
        }
    }

    private Optional<Map<Long, Long>> savedOffsets() throws IOException {
        Map<Long, Long> all = new HashMap<>();
        for (Map.Entry<String, Source> source : sources.entrySet()) {
            Optional<ParentState> card = checkpoints.card().sibling(source.getKey());
            if (card.isPresent()) {
                Optional<Map<Long, Long>> saved =
                        SourceOffsets.saved(card.get(), source.getValue().positions());
                if (saved.isEmpty()) {
                    return saved;
                }
                all.putAll(saved.get());
            }
        }
        return Optional.of(all);
    }

    /** Replaces each of these letters by one with its values, or removes it. */
    private void decode(String card, Map<String, Source.Bad> records, Map<String, Letter> admitted) {
        List<Letter> letters = records.keySet().stream()
                .map(id -> requireNonNull(admitted.get(id)))
                .toList();
        try {
            Source source = sources.get(card);
            if (source == null) {
                throw new IOException("this build has no source named " + card);
            }
            List<Source.Item> items = source.decodeAgain(
                    new Task(checkpoints.lineage().run(), card, 0, 1, secrets), List.copyOf(records.values()));
            Map<String, Letter> decoded = new HashMap<>();
            List<Refused> stillBad = new ArrayList<>();
            for (int i = 0; i < letters.size(); i++) {
                Letter letter = letters.get(i);
                Source.Item item = items.get(i);
                Optional<String> content = item instanceof Source.Good good
                        ? new LetterContent(new LetterContent.Decoded(new Row(source.fields(), good.values()))).text()
                        : Optional.empty();
                content.ifPresentOrElse(
                        text -> decoded.put(letter.id(), letter.withContent(text)),
                        () -> stillBad.add(refusal(letter, item)));
            }
            admitted.keySet().removeIf(id -> records.containsKey(id) && !decoded.containsKey(id));
            admitted.putAll(decoded);
            refused.addAll(stillBad);
        } catch (IOException | RuntimeException e) {
            admitted.keySet().removeAll(records.keySet());
            letters.forEach(letter -> refuse(letter, BadValueException.reason(e)));
        }
    }

    private Refused refusal(Letter letter, Source.Item item) {
        if (item instanceof Source.Bad bad) {
            return new Refused(letter.id(), secrets.conceal(bad.reason()), true);
        }
        return new Refused(
                letter.id(),
                item instanceof Source.Loss loss
                        ? loss.message()
                        : "its values are too large, or of a class of your own",
                false);
    }
}
