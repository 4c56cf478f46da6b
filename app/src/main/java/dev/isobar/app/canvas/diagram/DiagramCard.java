package dev.isobar.app.canvas.diagram;

import dev.isobar.model.Position;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.layout.CardSize;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * A spout or bolt. All cards have one size, live or not, so that nothing shifts when a run starts.
 *
 * @param kind the line below its name
 * @param summary what it reads, writes or does, in short
 * @param fields the names of the fields that it emits
 * @param streams one port each, from the top
 * @param caveat how a crash weakens the delivery guarantee at this card
 */
public record DiagramCard(
        String id,
        Position position,
        ComponentType.Role role,
        String icon,
        String kind,
        int executors,
        String summary,
        String fields,
        List<String> streams,
        Optional<Marker> marker,
        Optional<Caveat> caveat) {

    private static final double FIRST_PORT = 60;
    private static final double PORT_SPAN = 40;
    private static final double HIGHEST_PORT = 22;

    public DiagramCard at(Position moved) {
        return new DiagramCard(id, moved, role, icon, kind, executors, summary, fields, streams, marker, caveat);
    }

    public Rectangle2D bounds() {
        return new Rectangle2D(position.x(), position.y(), CardSize.WIDTH, CardSize.HEIGHT);
    }

    public boolean takesInput() {
        return role != ComponentType.Role.SOURCE;
    }

    /** Whether the card can be spliced into a wire. */
    public boolean canSplice() {
        return role == ComponentType.Role.STEP && !streams.isEmpty();
    }

    public Point2D middle() {
        return new Point2D(position.x() + CardSize.WIDTH / 2.0, position.y() + CardSize.HEIGHT / 2.0);
    }

    /** The input port, or nothing for a spout. */
    public List<Port> inputs() {
        return takesInput() ? List.of(Port.input(id)) : List.of();
    }

    public List<Port> ports() {
        return Stream.concat(outputs().stream(), inputs().stream()).toList();
    }

    /** The ports of this card that a wire from {@code other} can end at. */
    public List<Port> portsFacing(Port other) {
        return other.isInput() ? outputs() : inputs();
    }

    /** The port among {@code ports} that is nearest to a point, if any is within reach. */
    public Optional<Port> nearestPort(List<Port> ports, Point2D at, double reach) {
        return ports.stream()
                .filter(port -> pointOf(port).distance(at) <= reach)
                .min(Comparator.comparingDouble(port -> pointOf(port).distance(at)));
    }

    public List<Port> outputs() {
        return streams.stream().map(stream -> Port.output(id, stream)).toList();
    }

    /** The port of the first stream that is not the errors stream. */
    public Optional<Port> resultPort() {
        return streams.stream()
                .filter(stream -> !stream.equals(ComponentType.ERRORS_STREAM))
                .findFirst()
                .map(stream -> Port.output(id, stream));
    }

    public Point2D pointOf(Port port) {
        return port.stream().map(this::output).orElseGet(this::input);
    }

    public Point2D input() {
        return new Point2D(position.x(), position.y() + FIRST_PORT);
    }

    /** Where a stream's port is. An unknown stream gets the first port. */
    public Point2D output(String stream) {
        int gaps = Math.max(1, streams.size() - 1);
        // More than three ports take the side's whole height.
        double rise = gaps > 2 ? FIRST_PORT - HIGHEST_PORT : 0;
        return input().add(CardSize.WIDTH, (PORT_SPAN + rise) / gaps * Math.max(0, streams.indexOf(stream)) - rise);
    }
}
