package dev.isobar.model.connection;

import dev.isobar.model.declaration.ConnectionType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The named connections that one drawing can use.
 *
 * @param own those in the drawing's own text, as a clipping and a jar's drawing have. Each hides the project's of its name
 * @param overrides those of the cluster that the drawing is going to
 */
public record KnownConnections(List<NamedConnection> own, ProjectConnections project, ConnectionOverrides overrides) {
    public static final KnownConnections NONE =
            new KnownConnections(List.of(), ProjectConnections.NONE, ConnectionOverrides.NONE);

    public KnownConnections {
        own = List.copyOf(own);
    }

    public Stream<NamedConnection> all() {
        return Stream.concat(own.stream(), project.all().stream());
    }

    /** By its name or a former one, with the overrides applied. */
    public Optional<NamedConnection> find(String name) {
        return all().filter(connection -> connection.names().contains(name))
                .findFirst()
                .map(overrides::applyTo);
    }

    public List<String> namesOf(ConnectionType type) {
        return all().filter(connection -> connection.type().equals(type.id()))
                .map(NamedConnection::name)
                .distinct()
                .toList();
    }

    public KnownConnections withOwn(List<NamedConnection> newOwn) {
        return new KnownConnections(newOwn, project, overrides);
    }

    public KnownConnections with(ProjectConnections newProject) {
        return new KnownConnections(own, newProject, overrides);
    }

    public KnownConnections with(ConnectionOverrides newOverrides) {
        return new KnownConnections(own, project, newOverrides);
    }
}
