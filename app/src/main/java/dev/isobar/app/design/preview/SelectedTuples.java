package dev.isobar.app.design.preview;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.TypeLabels;
import dev.isobar.app.kit.control.TuplesTable;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The tuples that the selection stands for.
 *
 * @param tuples empty where the component that emits them did not run
 */
record SelectedTuples(String title, Schema schema, Optional<List<PreviewTuple>> tuples) {

    /** A wire has one entry. A card has one for each stream, and a sink has one for its input. */
    static List<SelectedTuples> in(PreviewSession.Result result, Selection selection) {
        CheckedTopology drawing = result.drawing();
        Optional<SelectedTuples> wire = selection
                .onlyWire()
                .flatMap(id -> drawing.component(id.from())
                        .map(source -> stream(result, source, id.stream(), id.from() + " → " + id.to())));
        if (wire.isPresent()) {
            return List.of(wire.get());
        }
        return selection
                .onlyCard()
                .flatMap(drawing::component)
                .map(card -> Preview.isSink(card.component())
                        ? List.of(new SelectedTuples(
                                "Into " + card.id(),
                                card.input().orElse(Schema.EMPTY),
                                result.preview().into(card)))
                        : card.component().streams().stream()
                                .map(name -> stream(result, card, name, card.id() + ", " + name))
                                .toList())
                .orElse(List.of());
    }

    private static SelectedTuples stream(
            PreviewSession.Result result, CheckedComponent source, String stream, String title) {
        return new SelectedTuples(
                title,
                source.output(stream).orElse(Schema.EMPTY),
                result.preview().on(source.id(), stream));
    }

    /** A sink's inputs can have different fields. */
    List<TuplesTable.Heading> headings() {
        return Stream.concat(
                        schema.names().stream(),
                        tuples.stream().flatMap(List::stream).flatMap(tuple -> tuple.values().keySet().stream()))
                .distinct()
                .map(name -> new TuplesTable.Heading(
                        name,
                        schema.field(name)
                                .map(field -> name + ": " + TypeLabels.brief(field.typeLabel()))
                                .orElse(name)))
                .toList();
    }

    @Override
    public String toString() {
        return title
                + tuples.map(all -> String.format(
                                Locale.ROOT, ": %,d %s", all.size(), all.size() == 1 ? "tuple" : "tuples"))
                        .orElse("");
    }
}
