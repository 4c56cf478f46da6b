package dev.isobar.engine.deployment;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.RunId;
import dev.isobar.engine.state.Codec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The checkpoints of one run.
 *
 * @param run Storm's topology id
 * @param previous the run that this one replaced, or empty
 * @param parent the run whose state this one starts from: the previous run, a savepoint, or empty for none
 * @param cards by name
 */
record Generation(
        String run, String previous, String parent, Resumption.Mode mode, Manifest manifest, Map<String, Card> cards) {
    private static final int FORMAT = 2;

    static final Comparator<String> SUBMIT_ORDER = Comparator.comparing(RunId::parse, RunId.SUBMIT_ORDER);

    /** {@code predecessor} is the card's name in the parent run, or empty if the card starts without state. */
    record Card(Lineage lineage, String predecessor, int tasks) {}

    Card card(String name) {
        return requireNonNull(cards.get(name), name);
    }

    byte[] bytes() {
        List<List<?>> all = new ArrayList<>();
        cards.forEach((name, card) -> all.add(List.of(
                name,
                card.lineage().run(),
                card.lineage().card(),
                card.lineage().rereads(),
                card.predecessor(),
                card.tasks())));
        return Codec.encode(new byte[0], List.of(FORMAT, run, previous, parent, mode.name(), manifest.text(), all));
    }

    static Generation of(byte[] bytes) throws StateException {
        List<?> parts = Codec.decode(ByteBuffer.wrap(bytes));
        if ((Integer) parts.get(0) > FORMAT) {
            throw new StateException("The state in the store was written by a newer Isobar. Build with that one");
        }
        Map<String, Card> cards = new HashMap<>();
        for (Object each : (List<?>) parts.get(6)) {
            List<?> card = (List<?>) each;
            cards.put(
                    (String) card.get(0),
                    new Card(
                            new Lineage((String) card.get(1), (String) card.get(2), (Boolean) card.get(3)),
                            (String) card.get(4),
                            (Integer) card.get(5)));
        }
        return new Generation(
                (String) parts.get(1),
                (String) parts.get(2),
                (String) parts.get(3),
                Resumption.Mode.valueOf((String) parts.get(4)),
                Manifest.parse((String) parts.get(5)).orElseThrow(),
                cards);
    }
}
