package dev.isobar.app.canvas.diagram;

import dev.isobar.model.Position;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.layout.CardSize;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * A spout or bolt. All cards have one size, live or not, so that nothing shifts when a run starts.
 *
 * @param kind the line below its name
 * @param summary what it is set to do
 * @param fields what it emits
 * @param streams one port each, from the top
 * @param caveat what a crash costs there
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

    /** Whether it can be put into a wire. */
    public boolean passesOn() {
        return role == ComponentType.Role.STEP && !streams.isEmpty();
    }

    public Point2D middle() {
        return new Point2D(position.x() + CardSize.WIDTH / 2.0, position.y() + CardSize.HEIGHT / 2.0);
    }

    public List<Port> outputs() {
        return streams.stream().map(stream -> Port.output(id, stream)).toList();
    }

    /** Its first stream that is not for errors. */
    public Optional<Port> results() {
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

    /** A stream that it does not have starts at the first port. */
    public Point2D output(String stream) {
        int gaps = Math.max(1, streams.size() - 1);
        // More than three ports take the side's whole height.
        double rise = gaps > 2 ? FIRST_PORT - HIGHEST_PORT : 0;
        return input().add(CardSize.WIDTH, (PORT_SPAN + rise) / gaps * Math.max(0, streams.indexOf(stream)) - rise);
    }
}
