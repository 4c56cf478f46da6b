package dev.isobar.model.file;

import dev.isobar.api.AtomicFile;
import dev.isobar.model.Topology;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.connection.ProjectConnections;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.YamlNode.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A project's {@code connections.yaml}, and the same section in a topology's text. */
public final class ConnectionsFile {
    static final String SECTION = "connections";
    private static final int MAX_CONNECTIONS = 500;

    private ConnectionsFile() {}

    public static Path in(Path project) {
        return project.resolve(ProjectConnections.FILE);
    }

    /** A file that cannot be read stops only the cards that need it, so its fault is part of the result. */
    public static ProjectConnections read(Path project) {
        try {
            return new ProjectConnections(load(in(project)), Optional.empty());
        } catch (FormatException e) {
            return new ProjectConnections(
                    List.of(), Optional.of(ProjectConnections.FILE + ":" + e.line() + ": " + e.reason()));
        } catch (IOException e) {
            return new ProjectConnections(List.of(), Optional.of(e.toString()));
        }
    }

    /** The drawing with its project's connections as they are on the disk now. */
    public static Topology attach(Topology topology, Path project) {
        return topology.withConnections(topology.connections().with(read(project)));
    }

    /**
     * Adds a connection, or puts it in the place of the one named {@code replaced}. The file's other connections and its
     * comments are kept. Returns what the file then holds.
     */
    public static ProjectConnections save(Path project, Optional<String> replaced, NamedConnection connection)
            throws IOException {
        Path file = in(project);
        List<NamedConnection> all = new ArrayList<>(load(file));
        int at = replaced.map(all.stream().map(NamedConnection::name).toList()::indexOf)
                .orElse(-1);
        if (at >= 0) {
            all.remove(at);
        }
        Optional<String> fault = connection.faultAmong(all);
        if (fault.isPresent()) {
            throw new IOException(fault.get() + ".");
        }
        all.add(at < 0 ? all.size() : at, connection);
        return write(project, all);
    }

    /** Returns what the file then holds. */
    public static ProjectConnections remove(Path project, String name) throws IOException {
        return write(
                project,
                load(in(project)).stream()
                        .filter(connection -> !connection.name().equals(name))
                        .toList());
    }

    private static ProjectConnections write(Path project, List<NamedConnection> all) throws IOException {
        Path file = in(project);
        String text = "isobar: " + TopologyFile.VERSION + "\n" + spell(all);
        AtomicFile.write(file, Files.exists(file) ? Comments.carry(file, TopologyFile.text(file), text) : text);
        return read(project);
    }

    private static List<NamedConnection> load(Path file) throws IOException {
        if (!Files.exists(file)) {
            return List.of();
        }
        YamlNode root = YamlNode.parse(file, TopologyFile.text(file));
        YamlNode version = new Section(root, root.entries()).required("isobar");
        if (version.number(1, 999_999) > TopologyFile.VERSION) {
            throw version.fault(
                    "This file has format " + version.text() + ", which is newer than this release. Upgrade Isobar");
        }
        return section(root.section(List.of("isobar", SECTION)));
    }

    static List<NamedConnection> section(Section file) throws FormatException {
        Map<String, YamlNode> entries = file.optional(SECTION, YamlNode::entries, Map.of());
        if (entries.size() > MAX_CONNECTIONS) {
            throw file.required(SECTION).fault("There can be at most " + MAX_CONNECTIONS + " connections");
        }
        List<NamedConnection> all = new ArrayList<>();
        for (Map.Entry<String, YamlNode> entry : entries.entrySet()) {
            Section given = entry.getValue().section(List.of("type", "formerly", "properties"));
            Map<String, Value> settings = new LinkedHashMap<>();
            for (Map.Entry<String, YamlNode> setting : given.optional(
                            "properties", YamlNode::entries, Map.<String, YamlNode>of())
                    .entrySet()) {
                settings.put(setting.getKey(), value(setting.getValue()));
            }
            NamedConnection connection = new NamedConnection(
                    entry.getKey(),
                    given.required("type").text(),
                    settings,
                    given.optional("formerly", YamlNode::texts, List.of()));
            Optional<String> fault = connection.faultInNameAmong(all);
            if (fault.isPresent()) {
                throw entry.getValue().fault(fault.get());
            }
            all.add(connection);
        }
        return all;
    }

    private static Value value(YamlNode yaml) throws FormatException {
        if (!(yaml.node() instanceof SequenceNode)) {
            return new Value.Text(yaml.text());
        }
        List<Map<String, String>> rows = new ArrayList<>();
        for (YamlNode item : yaml.items()) {
            Map<String, String> row = new HashMap<>();
            for (Map.Entry<String, YamlNode> cell : item.entries().entrySet()) {
                row.put(cell.getKey(), cell.getValue().text());
            }
            rows.add(row);
        }
        return new Value.Rows(rows);
    }

    /** The section with a blank line before it, or nothing if there are none. */
    static String spell(List<NamedConnection> connections) {
        StringBuilder text = new StringBuilder(connections.isEmpty() ? "" : "\n" + SECTION + ":\n");
        for (NamedConnection connection : connections) {
            text.append("  %s:\n    type: %s\n"
                    .formatted(Scalars.spell(connection.name()), Scalars.spell(connection.type())));
            if (!connection.formerNames().isEmpty()) {
                text.append(connection.formerNames().stream()
                        .map(Scalars::spell)
                        .collect(Collectors.joining(", ", "    formerly: [", "]\n")));
            }
            text.append(connection.settings().isEmpty() ? "" : "    properties:\n");
            connection
                    .settings()
                    .forEach((key, value) -> text.append("      " + Scalars.spell(key) + ":" + spell(value) + "\n"));
        }
        return text.toString();
    }

    private static String spell(Value value) {
        if (!(value instanceof Value.Rows table)) {
            return " " + Scalars.spell(((Value.Text) value).text());
        }
        return table.isEmpty()
                ? " []"
                : table.rows().stream()
                        .map(row -> new TreeMap<>(row)
                                .entrySet().stream()
                                        .map(cell ->
                                                Scalars.spell(cell.getKey()) + ": " + Scalars.spell(cell.getValue()))
                                        .collect(Collectors.joining(", ", "\n        - {", "}")))
                        .collect(Collectors.joining());
    }
}
