package dev.isobar.app.operate.compiled;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.canvas.diagram.Diagrams;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.cluster.compiled.CompiledTopology;
import dev.isobar.cluster.compiled.CompiledTopology.Output;
import dev.isobar.cluster.compiled.CompiledTopology.Part;
import dev.isobar.cluster.compiled.CompiledTopology.Subscription;
import dev.isobar.cluster.compiled.Implementation;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.layout.AutoLayout;
import dev.isobar.model.layout.CardSize;
import dev.isobar.model.schema.Schema;
import dev.isobar.workflows.compiled.FrameworkComponents;
import dev.isobar.workflows.compiled.OpenedTopology;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Draws an opened topology as cards and wires. */
public final class CompiledDiagram {
    private final CompiledTopology compiled;
    private final List<Subscription> wires;
    private final Map<String, ComponentType.About> types = new HashMap<>();
    private final boolean trident;
    private final Map<String, Position> positions;

    private CompiledDiagram(OpenedTopology opened) {
        compiled = opened.compiled();
        trident = FrameworkComponents.isTrident(compiled.parts().keySet());
        wires = compiled.subscriptions().stream()
                .filter(input -> !FrameworkComponents.isSignal(input.wire().from()))
                .toList();
        opened.plan()
                .map(Plan::cards)
                .orElse(List.of())
                .forEach(card ->
                        Catalog.BUILT_IN.find(card.type()).ifPresent(type -> types.put(card.id(), type.about())));
        positions = CardSize.LAYOUT.arrange(
                List.copyOf(compiled.parts().keySet()),
                wires.stream()
                        .map(input -> new AutoLayout.Edge(
                                input.wire().from().component(), input.wire().to()))
                        .filter(edge -> compiled.parts().containsKey(edge.from()))
                        .toList());
    }

    /** Blocks. */
    public static Diagram of(OpenedTopology opened) {
        return opened.drawing()
                .map(drawing -> Diagrams.of(Checker.check(
                        Edits.layOutUnplaced(CardSize.LAYOUT).apply(drawing), Bindings.defaults(Path.of("")))))
                .orElseGet(() -> new CompiledDiagram(opened).draw());
    }

    private Diagram draw() {
        Map<Port, Schema> schemas = new HashMap<>();
        for (Part part : compiled.parts().values()) {
            for (Output output : part.outputs()) {
                List<Field> fields = output.fields().stream()
                        .map(name -> new Field(name, Type.OBJECT, true))
                        .toList();
                schemas.put(Port.output(part.id(), output.stream()), new Schema(fields));
            }
        }
        List<DiagramCard> cards =
                compiled.parts().values().stream().map(this::card).toList();
        return Diagram.of(cards, wires.stream().map(CompiledDiagram::wire).toList())
                .with(List.of(), schemas);
    }

    private static DiagramWire wire(Subscription input) {
        StreamId from = input.wire().from();
        return new DiagramWire(
                new Wire.Id(from.component(), from.stream(), input.wire().to()), input.label(), Optional.empty());
    }

    private DiagramCard card(Part part) {
        boolean spout = part.kind() == ComponentKind.SPOUT;
        List<Output> ports = ports(part);
        Optional<ComponentType.About> type = Optional.ofNullable(types.get(part.id()));
        Optional<Implementation> code = part.implementation().filter(unused -> type.isEmpty());
        return new DiagramCard(
                part.id(),
                requireNonNull(positions.get(part.id())),
                spout ? Role.SOURCE : ports.isEmpty() ? Role.SINK : Role.STEP,
                type.map(ComponentType.About::icon).orElse(spout ? "fth-droplet" : "fth-zap"),
                type.map(ComponentType.About::name)
                        .or(() -> FrameworkComponents.kind(part.id(), trident))
                        .orElseGet(() -> kind(part)),
                part.executors(),
                code.map(CompiledDiagram::summary).orElse(""),
                ports.stream()
                        .limit(1)
                        .flatMap(output -> output.fields().stream())
                        .filter(field -> !field.matches("[$@].*"))
                        .collect(joining(", ")),
                ports.stream().map(Output::stream).toList(),
                Optional.empty(),
                Optional.empty());
    }

    /**
     * The output ports, ordered by the height of their targets. Trident and the Stream API declare a stream for every
     * step, so their unread streams are left out.
     */
    private List<Output> ports(Part part) {
        Map<String, Integer> heights = wires.stream()
                .filter(input -> input.wire().from().component().equals(part.id()))
                .collect(Collectors.toMap(
                        input -> input.wire().from().stream(),
                        input ->
                                requireNonNull(positions.get(input.wire().to())).y(),
                        Math::min));
        boolean planned = trident
                || part.implementation()
                        .filter(code -> code.form() == Implementation.Form.STREAM_API)
                        .isPresent();
        return part.outputs().stream()
                .filter(output -> heights.containsKey(output.stream())
                        || (!planned && !FrameworkComponents.isSignal(new StreamId(part.id(), output.stream()))))
                .sorted(Comparator.comparingInt(output -> heights.getOrDefault(output.stream(), Integer.MAX_VALUE)))
                .toList();
    }

    private static String kind(Part part) {
        return switch (part.implementation().map(Implementation::form).orElse(Implementation.Form.PLAIN)) {
            case WINDOWED -> "Windowed bolt";
            case STATEFUL -> "Stateful bolt";
            case STREAM_API -> "Stream API bolt";
            case PLAIN, TRIDENT -> part.kind() == ComponentKind.SPOUT ? "Spout" : "Bolt";
        };
    }

    private static String summary(Implementation code) {
        if (code.operations().isEmpty()) {
            return code.form() == Implementation.Form.TRIDENT ? "" : code.simpleName();
        }
        return String.join(", ", code.operations());
    }
}
