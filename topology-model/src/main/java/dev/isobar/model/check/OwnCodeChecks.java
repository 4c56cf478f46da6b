package dev.isobar.model.check;

import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.Settings.Setting;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.WindowSpan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks what the drawing says about the user's own components. The compiler checks their code against it. */
record OwnCodeChecks(CheckedTopology checked, List<Problem> problems) {
    void check() {
        for (CheckedComponent card : checked.components().values()) {
            card.type().listedStreams().ifPresent(table -> checkStreams(card, table));
            if (card.isRaw()) {
                checkWindow(card);
            } else {
                card.inputs().forEach(this::checkFieldsAreKnown);
            }
            if (card.type().usesStormCheckpoints() && !checked.backWires().isEmpty()) {
                problems.add(card.error(
                        "Storm's checkpoints cannot pass a loop, so a topology with one cannot have a stateful bolt"));
            }
        }
    }

    private void checkStreams(CheckedComponent card, Property table) {
        Set<String> seen = new HashSet<>();
        List<OutputStreamRow> rows = OutputStreamRow.listed(card.type(), card.values());
        List<OutputStreamRow> written =
                OutputStreamRow.listed(card.type(), card.component().written());
        for (int i = 0; i < rows.size(); i++) {
            Place place = card.at(table, i);
            String name = rows.get(i).name();
            rows.get(i).fault().ifPresent(fault -> problems.add(Problem.error(place, fault)));
            if (name.matches("(?s)(__|isobar-|\\$).*")
                    || !Placeholder.namesIn(written.get(i).name()).isEmpty()) {
                problems.add(Problem.error(
                        place, "A stream's name cannot start with __, $ or isobar-, nor hold a parameter"));
            } else if (!seen.add(name)) {
                problems.add(Problem.error(place, "The stream " + name + " is listed twice"));
            }
        }
    }

    private void checkWindow(CheckedComponent card) {
        WindowSpan.of(card.values(), WindowSpan.LENGTH).ifPresent(length -> {
            WindowSpan slide = WindowSpan.of(card.values(), WindowSpan.SLIDE).orElse(length);
            Settings config = checked.config();
            WindowSpan.conflict(length, slide, config.get(Setting.MESSAGE_TIMEOUT), config.get(Setting.MAX_PENDING))
                    .ifPresent(fault -> problems.add(Problem.error(card.at(WindowSpan.LENGTH), fault)));
            if (!(length.isTime() && slide.isTime())
                    && checked.components().values().stream().anyMatch(CheckedComponent::isFinite)) {
                problems.add(Problem.warning(
                        card.at(WindowSpan.LENGTH),
                        "Storm acks a tuple once later ones push it out of the window, so the last of a finite input time"
                                + " out and are replayed. Windows by time do not have this fault"));
            }
        });
    }

    /** A built-in bolt is compiled for its input's fields. */
    private void checkFieldsAreKnown(Wire wire) {
        checked.component(wire.from())
                .filter(source -> source.isRaw()
                        && source.component().streams().contains(wire.stream())
                        && checked.schema(wire).isEmpty())
                .ifPresent(source -> problems.add(Problem.error(
                        new Place.AtWire(wire.id()),
                        "List the fields of the stream " + wire.stream() + " in the streams of " + wire.from())));
    }
}
