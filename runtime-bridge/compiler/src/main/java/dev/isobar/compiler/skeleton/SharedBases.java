package dev.isobar.compiler.skeleton;

import dev.isobar.api.Field;
import dev.isobar.model.Place;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.GroupEdge;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The base classes on disk, which all of a project's topologies share. A check or a build uses the base that its own
 * drawing gives. The file is the same whichever topology writes it: it has the input fields of them all. A
 * saved group's input is only an example, so it counts only for code that no topology has wired.
 */
public final class SharedBases {
    private final CheckedTopology checked;
    private final Catalog catalog;
    private final boolean isSavedGroup;
    private final List<SkeletonUse> own;

    /** In the order of the topologies' names. */
    private final List<SkeletonUse> inTopologies;

    /** {@code checked} takes the place of its own file. */
    public SharedBases(CheckedTopology checked, Catalog catalog) throws IOException {
        this.checked = checked;
        this.catalog = catalog;
        isSavedGroup = isSavedGroup(checked);
        own = SkeletonUse.in(checked);
        inTopologies = own.isEmpty()
                ? List.of()
                : usesIn(topologiesIn(checked.bindings().project(), catalog), !isSavedGroup);
    }

    /** A preview runs a saved group without its input and outputs, and then only its file tells. */
    private static boolean isSavedGroup(CheckedTopology checked) {
        Path project = checked.bindings().project();
        String name = checked.topology().name();
        return checked.topology().components().stream().anyMatch(GroupEdge::isOne)
                || (Files.exists(SavedGroups.fileOf(project, name))
                        && !Files.exists(project.resolve(name + TopologyFile.SUFFIX)));
    }

    private List<SkeletonUse> usesIn(List<CheckedTopology> drawings, boolean withOwn) throws IOException {
        List<SkeletonUse> uses = new ArrayList<>(withOwn ? own : List.of());
        for (CheckedTopology other : drawings) {
            if (!withOwn || !other.topology().name().equals(checked.topology().name())) {
                uses.addAll(SkeletonUse.in(other));
            }
        }
        uses.sort(Comparator.comparing(SkeletonUse::topology));
        return uses;
    }

    /** A project's topologies, and then its saved groups. A file that cannot be read is left out. */
    public static List<CheckedTopology> drawingsIn(Path project, Catalog catalog) throws IOException {
        return Stream.concat(topologiesIn(project, catalog).stream(), savedGroupsIn(project, catalog).stream())
                .toList();
    }

    private static List<CheckedTopology> savedGroupsIn(Path project, Catalog catalog) throws IOException {
        return SavedGroups.in(project).all().stream()
                .map(saved -> Checker.check(LibraryCards.typed(saved.body(), catalog), Bindings.defaults(project)))
                .toList();
    }

    private static List<CheckedTopology> topologiesIn(Path project, Catalog catalog) throws IOException {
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
        boolean needsGroups =
                own.stream().anyMatch(use -> wired(use.sharers(inTopologies)).isEmpty());
        List<SkeletonUse> inGroups =
                needsGroups ? usesIn(savedGroupsIn(checked.bindings().project(), catalog), isSavedGroup) : List.of();
        for (SkeletonUse use : firstOfEachFile()) {
            for (GeneratedFile file :
                    onDisk(use.sharers(inTopologies), use.sharers(inGroups)).generated()) {
                file.refresh();
            }
        }
    }

    private List<SkeletonUse> firstOfEachFile() {
        Set<Path> seen = new HashSet<>();
        return own.stream().filter(use -> seen.add(use.skeleton().file())).toList();
    }

    private static List<SkeletonUse> wired(List<SkeletonUse> uses) {
        return uses.stream().filter(SkeletonUse::isWired).toList();
    }

    /** That of the first drawing, with the fields of those that agree with it. One that is not wired yet has no say. */
    private static Skeleton onDisk(List<SkeletonUse> inTopologies, List<SkeletonUse> inGroups) {
        List<SkeletonUse> shared = Stream.of(wired(inTopologies), wired(inGroups), inTopologies, inGroups)
                .filter(uses -> !uses.isEmpty())
                .findFirst()
                .orElseThrow();
        SkeletonUse first = shared.get(0);
        return first.typedFor()
                .apply(SkeletonStreams.together(shared.stream()
                        .filter(use -> conflict(first, use).isEmpty())
                        .map(SkeletonUse::input)
                        .toList()));
    }

    /**
     * A warning wherever another topology needs a base that this one's cannot be joined with. A saved group is told only
     * of the fields that it lacks, since the topologies that use it follow its other changes once it is saved.
     */
    public List<Problem> problems() throws IOException {
        List<Problem> problems = new ArrayList<>();
        for (SkeletonUse use : firstOfEachFile()) {
            for (SkeletonUse other : use.sharers(inTopologies)) {
                if (isSavedGroup || !other.topology().equals(use.topology())) {
                    Optional<String> lacked = use.firstRead(
                                    other,
                                    field -> use.input().field(field.name()).isEmpty())
                            .map(field -> "and reads the field " + field + ", which reaches it only there");
                    (isSavedGroup ? lacked : conflict(use, other).or(() -> lacked))
                            .ifPresent(reason -> problems.add(Problem.warning(
                                    use.place(),
                                    use.skeleton().file().getFileName() + " is also used by the topology "
                                            + other.topology() + ", " + reason
                                            + ". Make the two agree, or give each its own code")));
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
}
