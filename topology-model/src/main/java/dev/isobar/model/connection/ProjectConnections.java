package dev.isobar.model.connection;

import java.util.List;
import java.util.Optional;

/**
 * What a project's file of connections held when it was read.
 *
 * @param fault why it could not be read, with its line
 */
public record ProjectConnections(List<NamedConnection> all, Optional<String> fault) {
    public static final String FILE = "connections.yaml";
    public static final ProjectConnections NONE = new ProjectConnections(List.of(), Optional.empty());

    public ProjectConnections {
        all = List.copyOf(all);
    }

    /** By its name or a former one. */
    public Optional<NamedConnection> find(String name) {
        return all.stream()
                .filter(connection -> connection.names().contains(name))
                .findFirst();
    }
}
