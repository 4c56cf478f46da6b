package dev.isobar.compiler.skeleton;

import dev.isobar.api.Field;
import dev.isobar.model.Place;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The base classes on disk, which all of a project's topologies share. A check or a build uses the base that its own
 * drawing gives. The file is the same whichever topology writes it: it has the input fields of them all.
 */
public final class SharedBases {
    private final CheckedTopology checked;

    /** By the user's file, and then in the order of the topologies' names. */
    private final Map<Path, List<SkeletonUse>> uses = new LinkedHashMap<>();

    /** {@code checked} takes the place of its own file. */
    public SharedBases(CheckedTopology checked, Catalog catalog) throws IOException {
        this.checked = checked;
        for (SkeletonUse use : SkeletonUse.in(checked)) {
            uses.computeIfAbsent(use.skeleton().file(), file -> new ArrayList<>(List.of(use)));
        }
        for (CheckedTopology other : uses.isEmpty()
                ? List.<CheckedTopology>of()
                : topologiesIn(checked.bindings().project(), catalog)) {
            if (!other.topology().name().equals(checked.topology().name())) {
                for (SkeletonUse use : SkeletonUse.in(other)) {
                    Optional.ofNullable(uses.get(use.skeleton().file())).ifPresent(shared -> shared.add(use));
                }
            }
        }
        uses.values().forEach(shared -> shared.sort(Comparator.comparing(SkeletonUse::topology)));
    }

    /** A file that cannot be read is left out. */
    public static List<CheckedTopology> topologiesIn(Path project, Catalog catalog) throws IOException {
        List<CheckedTopology> topologies = new ArrayList<>();
        try (Stream<Path> files = Files.list(project)) {
            for (Path file : files.filter(TopologyFile::isOne)
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList()) {
                try {
                    topologies.add(Checker.check(
                            LibraryCards.typed(TopologyFile.read(file).topology(), catalog),
                            Bindings.defaults(project)));
                } catch (IOException unreadable) {
                    // It has its own problem, which must not stop the other topologies.
                }
            }
        }
        return topologies;
    }

    /** Brings the drawing's base classes on disk up to date. */
    public void refresh() throws IOException {
        for (List<SkeletonUse> shared : uses.values()) {
            for (GeneratedFile file : onDisk(shared).generated()) {
                file.refresh();
            }
        }
    }

    /** That of the first topology, with the fields of those that agree with it. One that is not wired yet has no say. */
    private static Skeleton onDisk(List<SkeletonUse> shared) {
        List<SkeletonUse> wired =
                shared.stream().filter(use -> !use.input().fields().isEmpty()).toList();
        SkeletonUse first = (wired.isEmpty() ? shared : wired).get(0);
        return first.typedFor()
                .apply(SkeletonStreams.together(wired.stream()
                        .filter(use -> conflict(first, use).isEmpty())
                        .map(SkeletonUse::input)
                        .toList()));
    }

    /** A warning wherever another topology needs a base that this one's cannot be joined with. */
    public List<Problem> problems() throws IOException {
        List<Problem> problems = new ArrayList<>();
        String name = checked.topology().name();
        for (Map.Entry<Path, List<SkeletonUse>> shared : uses.entrySet()) {
            SkeletonUse own = shared.getValue().stream()
                    .filter(use -> use.topology().equals(name))
                    .findFirst()
                    .orElseThrow();
            for (SkeletonUse other : shared.getValue()) {
                if (!other.topology().equals(name)) {
                    String code = GeneratedFile.read(shared.getKey());
                    conflict(own, other)
                            .or(() -> readsMissing(code, own, other))
                            .ifPresent(reason -> problems.add(Problem.warning(
                                    own.place(),
                                    shared.getKey().getFileName() + " is also used by the topology " + other.topology()
                                            + ", " + reason + ". Make the two agree, or give each its own code")));
                }
            }
        }
        return problems.stream().distinct().toList();
    }

    private static Optional<String> conflict(SkeletonUse own, SkeletonUse other) {
        for (Field field : own.input().fields()) {
            Optional<Field> namesake = other.input()
                    .field(field.name())
                    .filter(found -> !found.type().equals(field.type()));
            if (namesake.isPresent()) {
                return Optional.of("where the field " + field.name() + " has the type "
                        + namesake.get().type() + " and not " + field.type());
            }
        }
        Schema both = SkeletonStreams.together(List.of(own.input(), other.input()));
        if (own.typedFor()
                .apply(both)
                .generated()
                .equals(other.typedFor().apply(both).generated())) {
            return Optional.empty();
        }
        return Optional.of(
                own.place() instanceof Place.AtWire
                        ? "where its wire has other fields"
                        : "where its card has another type, other streams or other properties");
    }

    private static Optional<String> readsMissing(String code, SkeletonUse own, SkeletonUse other) {
        return other.input().names().stream()
                .filter(field -> !own.input().fields().isEmpty()
                        && own.input().field(field).isEmpty())
                .filter(field -> Pattern.compile("\\binput\\." + Pattern.quote(Field.nameFor(field)) + "\\b")
                        .matcher(code)
                        .find())
                .findFirst()
                .map(field -> "and reads the field " + field + ", which reaches it only there");
    }
}
