package dev.isobar.model.flux;

import dev.isobar.model.file.FormatException;
import dev.isobar.model.flux.FluxNode.Section;
import dev.isobar.model.own.SharedTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A Flux file together with those that it includes, by Flux's rules. */
final class MergedFlux {
    private static final int MAX_INCLUDES = 50;
    private static final int MAX_DEFINITIONS = 2_000;
    private static final int MAX_STREAMS = 10_000;
    private static final List<String> TOP = List.of(
            "name", "config", "includes", "components", "spouts", "bolts", "streams", "workerHooks", "topologySource");
    private static final List<String> VERTEX = Definitions.keysAnd(
            "id", "parallelism", "numTasks", "onHeapMemoryLoad", "offHeapMemoryLoad", "cpuLoad", "config");

    final Map<String, FluxNode.Entry> config = new LinkedHashMap<>();
    final Map<String, Section> components = new LinkedHashMap<>();
    final Map<String, Section> spouts = new LinkedHashMap<>();
    final Map<String, Section> bolts = new LinkedHashMap<>();
    final Map<String, Section> hooks = new LinkedHashMap<>();
    final List<Section> streams = new ArrayList<>();

    /** Rows of {@link SharedTables#INCLUDES}. */
    final List<Map<String, String>> absentResources = new ArrayList<>();

    Optional<FluxNode> name = Optional.empty();

    private final FluxSource source;
    private final Placeholders placeholders;
    private final Remarks remarks;

    MergedFlux(FluxSource source, Placeholders placeholders, Remarks remarks) {
        this.source = source;
        this.placeholders = placeholders;
        this.remarks = remarks;
    }

    void read() throws IOException {
        Section main = parse(source.file(), FluxYaml.text(source.file(), source.file()));
        refuseWithoutGraph(main);
        add(main, true);
        byId(main.list("workerHooks"), Definitions.keysAnd("id"), hooks, true);
        if (main.list("includes").size() > MAX_INCLUDES) {
            throw main.required("includes").fault("A file can include at most " + MAX_INCLUDES + " others");
        }
        for (FluxNode include : main.list("includes")) {
            include(include.section(List.of("file", "resource", "override")));
        }
        if (spouts.isEmpty() && bolts.isEmpty()) {
            String advice = absentResources.isEmpty()
                    ? "If another Flux file includes it, import that one"
                    : "They may be in " + absentResources.get(0).get(SharedTables.RESOURCE.key())
                            + ", which it includes. Name the jar or folder that holds that with --resources";
            throw main.fault("There is no graph to draw: the file has no spouts or bolts. " + advice);
        }
    }

    private Section parse(Path file, String text) throws FormatException {
        FluxNode root = new FluxYaml(file, source.filter(), remarks).read(text);
        if (!(root instanceof FluxNode.Entries map)) {
            throw root.fault("This is not a Flux file, which has keys such as name, spouts, bolts and streams");
        }
        if (map.entries().stream().anyMatch(entry -> entry.key().text().equals("isobar"))) {
            throw root.fault("This is a topology file of Isobar's, which needs no import. Open it");
        }
        return root.section(TOP);
    }

    private static void refuseWithoutGraph(Section main) throws FormatException {
        List<Section> vertices = new ArrayList<>();
        for (String key : List.of("spouts", "bolts")) {
            for (FluxNode vertex : main.list(key)) {
                vertices.add(vertex.section(VERTEX));
            }
        }
        if (main.get("topologySource").isPresent()) {
            FluxNode className = main.required("topologySource")
                    .section(Definitions.keysAnd("methodName"))
                    .required("className");
            throw className.fault(
                    vertices.isEmpty()
                            ? "There is no graph to draw: the Java class "
                                    + className.scalar().text()
                                    + " builds it. Open the topology from its jar, with isobar import --jar, or from a cluster that runs it"
                            : "Flux refuses a file that has a topologySource as well as spouts or bolts");
        }
        if (!vertices.isEmpty()
                && main.list("streams").isEmpty()
                && vertices.stream().allMatch(vertex -> vertex.get("className").isEmpty())) {
            throw vertices.get(0)
                    .fault(
                            "There is no graph to draw: the file names no classes and has no streams. It only holds settings for a topology that is built elsewhere");
        }
    }

    private void include(Section include) throws IOException {
        String path = placeholders.fixed(include.required("file"));
        boolean override = placeholders.flag(include.get("override"));
        Includes includes = new Includes(source);
        Optional<Includes.Found> found = placeholders.flag(include.get("resource"))
                ? includes.resource(path, include.line())
                : Optional.of(includes.file(path, include.line()));
        if (found.isEmpty()) {
            Map<String, String> row = new HashMap<>(Map.of(SharedTables.RESOURCE.key(), Includes.fromRoot(path)));
            if (override) {
                row.put(SharedTables.OVERRIDE.key(), "true");
            }
            absentResources.add(row);
            remarks.add(
                    include.line(),
                    "The resource " + path
                            + " is not near the file, so it is probably inside a library's jar. It stays an include: its config is added once that library is in the project");
            return;
        }
        remarks.add(
                include.line(),
                "Merged " + found.get().name()
                        + (override ? ", which overrides" : ", which adds only what is missing"));
        absentResources.stream()
                .filter(absent -> absent.containsKey(SharedTables.OVERRIDE.key()) == override)
                .forEach(
                        absent -> remarks.add(
                                include.line(),
                                "Where " + path + " and " + absent.get(SharedTables.RESOURCE.key())
                                        + " set one key, the drawing takes the value that Flux would not. Import with --resources to merge both in their order"));
        Section file = parse(found.get().name(), found.get().text());
        for (String key : List.of("includes", "workerHooks", "topologySource")) {
            file.get(key)
                    .ifPresent(node -> remarks.add(
                            node.line(),
                            "Flux ignores the " + key + " of an included file, so those of " + path + " are left out"));
        }
        add(file, override);
    }

    private void add(Section file, boolean override) throws FormatException {
        name = override ? file.get("name").or(() -> name) : name.or(() -> file.get("name"));
        for (FluxNode.Entry entry :
                file.get("config").isPresent() ? file.required("config").mapping() : List.<FluxNode.Entry>of()) {
            config.merge(placeholders.fixed(entry.key()), entry, (before, later) -> override ? later : before);
        }
        byId(file.list("components"), Definitions.keysAnd("id"), components, override);
        byId(file.list("spouts"), VERTEX, spouts, override);
        byId(file.list("bolts"), VERTEX, bolts, override);
        for (FluxNode stream : file.list("streams")) {
            streams.add(stream.section(List.of("name", "from", "to", "grouping")));
        }
        if (components.size() + spouts.size() + bolts.size() > MAX_DEFINITIONS || streams.size() > MAX_STREAMS) {
            throw file.fault("An import takes at most " + MAX_DEFINITIONS + " components, spouts and bolts, and "
                    + MAX_STREAMS + " streams");
        }
    }

    private void byId(List<FluxNode> nodes, List<String> keys, Map<String, Section> all, boolean override)
            throws FormatException {
        Set<String> ofThisFile = new HashSet<>();
        for (FluxNode node : nodes) {
            Section later = node.section(keys);
            String id = placeholders.fixed(later.required("id"));
            Section before = all.get(id);
            boolean wins = before == null || override || ofThisFile.contains(id);
            if (wins) {
                ofThisFile.add(id);
                all.put(id, later);
            }
            if (before != null) {
                remarks.add(
                        later.line(),
                        id + " is defined on " + before.line() + " too. As in Flux, the one on "
                                + (wins ? later : before).line() + " counts");
            }
        }
    }
}
