package dev.isobar.model.file;

import dev.isobar.api.AtomicFile;
import dev.isobar.model.Topology;
import dev.isobar.model.group.GroupLayout;
import dev.isobar.model.group.SavedGroup;
import dev.isobar.model.group.Uses;
import dev.isobar.model.layout.CardSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The saved groups of a project, as they were at one moment. Each is a file {@code NAME.group.yaml} in its folder. */
public final class SavedGroups {
    public static final String SUFFIX = ".group.yaml";
    public static final SavedGroups NONE = new SavedGroups(Map.of());

    private static final int MAX_FILES = 500;

    private final Map<String, Stored> files;

    /** A file's text, with its drawing or else the reason why it has none. */
    private record Stored(String text, Optional<Topology> drawn, String fault) {}

    private SavedGroups(Map<String, Stored> files) {
        this.files = files;
    }

    public static boolean isOne(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(SUFFIX) && !name.startsWith(".");
    }

    public static Path fileOf(Path project, String name) {
        return project.resolve(name + SUFFIX);
    }

    /** Sorted by name. */
    public static List<Path> filesIn(Path project) throws IOException {
        if (!Files.isDirectory(project)) {
            return List.of();
        }
        try (Stream<Path> all = Files.list(project)) {
            List<Path> found = all.filter(SavedGroups::isOne)
                    .limit(MAX_FILES + 1L)
                    .sorted()
                    .toList();
            if (found.size() > MAX_FILES) {
                throw new IOException(project + " has more than " + MAX_FILES + " saved groups");
            }
            return found;
        }
    }

    public static SavedGroups in(Path project) throws IOException {
        return NONE.reread(project);
    }

    /** This same object if no file has changed. */
    public SavedGroups reread(Path project) throws IOException {
        Map<String, Stored> now = new TreeMap<>();
        for (Path file : filesIn(project)) {
            String name = TopologyFile.nameOf(file);
            if (SavedGroup.faultInName(name).isEmpty()) {
                now.put(name, read(file, Optional.ofNullable(files.get(name))));
            }
        }
        return now.equals(files) ? this : new SavedGroups(now);
    }

    private static Stored read(Path file, Optional<Stored> before) {
        String text = "";
        try {
            text = TopologyFile.text(file);
            if (before.isPresent() && !text.isEmpty() && before.get().text().equals(text)) {
                return before.get();
            }
            Topology drawn =
                    new TopologyReader(file).read(YamlNode.parse(file, text)).topology();
            return new Stored(text, Optional.of(GroupLayout.complete(drawn, CardSize.LAYOUT)), "");
        } catch (FormatException e) {
            return new Stored(text, Optional.empty(), file.getFileName() + ":" + e.line() + ": " + e.reason());
        } catch (IOException e) {
            return new Stored(text, Optional.empty(), e.toString());
        }
    }

    /** Those that can be read, by name. */
    public List<SavedGroup> all() {
        Lookup lookup = new Lookup(Map.of());
        return files.keySet().stream()
                .flatMap(name -> lookup.find(name, List.of()).stream())
                .toList();
    }

    public boolean has(String name) {
        return files.containsKey(name);
    }

    /**
     * The topology with each use as these files have its saved group. Where there is no such file, a use keeps the
     * saved group that it has.
     */
    public Topology applyTo(Topology topology) {
        return applyTo(topology, drawingsIn(topology));
    }

    Topology applyTo(Topology topology, Map<String, Topology> carried) {
        return Uses.areIn(topology) ? new Lookup(carried).expand(topology, List.of()) : topology;
    }

    /**
     * Fits a drawing from elsewhere to this project. If a file here has the name of one of its saved groups but other
     * cards, the drawing's gets a free name, so that neither replaces the other.
     */
    public UnaryOperator<Topology> adoptionOf(Topology foreign) {
        Map<String, SavedGroup> brought = Uses.savedIn(foreign);
        Map<String, String> names = new HashMap<>();
        brought.forEach((name, saved) -> {
            String text = comparable(renamed(saved.body(), names));
            String free = name;
            for (int n = 2;
                    !fits(free, text) || (n > 2 && (brought.containsKey(free) || names.containsValue(free)));
                    n++) {
                free = name.substring(0, Math.min(name.length(), 35)) + "-" + n;
            }
            names.put(name, free);
        });
        return topology -> renamed(topology, names);
    }

    private boolean fits(String name, String text) {
        Stored here = files.get(name);
        return here == null || here.drawn().map(SavedGroups::comparable).equals(Optional.of(text));
    }

    private static String comparable(Topology body) {
        return TopologyWriter.write(Uses.drawn(body).withPositions(Map.of()));
    }

    private static Topology renamed(Topology topology, Map<String, String> names) {
        return Uses.mapSaved(
                topology, body -> renamed(body, names).withName(names.getOrDefault(body.name(), body.name())));
    }

    /** Writes a file for each saved group that the topology has and the project lacks. */
    public static void writeMissing(Topology topology, Path project) throws IOException {
        for (SavedGroup saved : Uses.savedIn(topology).values()) {
            Path file = fileOf(project, saved.name());
            if (!Files.exists(file)) {
                AtomicFile.write(file, TopologyWriter.write(Uses.drawn(saved.body())));
            }
        }
    }

    /** Refuses to replace a file. */
    public static void create(SavedGroup saved, Path project) throws IOException {
        Path file = fileOf(project, saved.name());
        if (Files.exists(file) || Uses.savedIn(saved.body()).containsKey(saved.name())) {
            throw new IOException(
                    "The project has a saved group named " + saved.name() + " already. Choose another name.");
        }
        writeMissing(saved.body(), project);
        AtomicFile.write(file, TopologyWriter.write(Uses.drawn(saved.body())));
    }

    static Map<String, Topology> drawingsIn(Topology topology) {
        Map<String, Topology> drawings = new LinkedHashMap<>();
        Uses.savedIn(topology).forEach((name, saved) -> drawings.put(name, Uses.drawn(saved.body())));
        return drawings;
    }

    /** Finds saved groups for one drawing. Each is expanded once for each depth, however often it is used. */
    private final class Lookup {
        private final Map<String, Topology> carried;
        private final Map<Map.Entry<String, Integer>, SavedGroup> found = new HashMap<>();

        Lookup(Map<String, Topology> carried) {
            this.carried = carried;
        }

        Topology expand(Topology topology, List<String> around) {
            return Uses.map(topology, use -> {
                String name = use.group();
                if (around.contains(name)) {
                    return use.lacking("The saved group " + name + " contains itself: "
                            + String.join(" → ", around.subList(around.indexOf(name), around.size())) + " → " + name);
                }
                if (around.size() >= SavedGroup.MAX_DEPTH) {
                    return use.lacking(
                            "Saved groups can be inside one another at most " + SavedGroup.MAX_DEPTH + " deep");
                }
                return find(name, around).map(use::of).orElseGet(() -> use.lacking(whyMissing(name)));
            });
        }

        Optional<SavedGroup> find(String name, List<String> around) {
            Map.Entry<String, Integer> key = Map.entry(name, around.size());
            if (!found.containsKey(key)) {
                Stored file = files.get(name);
                List<String> path =
                        Stream.concat(around.stream(), Stream.of(name)).toList();
                (file == null ? Optional.ofNullable(carried.get(name)) : file.drawn())
                        .map(drawn -> new SavedGroup(expand(GroupLayout.complete(drawn, CardSize.LAYOUT), path)))
                        .ifPresent(saved -> found.put(key, saved));
            }
            return Optional.ofNullable(found.get(key));
        }

        private String whyMissing(String name) {
            Stored file = files.get(name);
            return file == null
                    ? "The saved group " + name + " is missing. Put " + name + SUFFIX + " in the project's folder"
                    : "The saved group " + name + " cannot be read. " + file.fault();
        }
    }
}
