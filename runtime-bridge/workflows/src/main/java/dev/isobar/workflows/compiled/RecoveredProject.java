package dev.isobar.workflows.compiled;

import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.export.NewFolder;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.model.Grouping;
import dev.isobar.model.Note;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.layout.CardSize;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * The project that can be made of an opened topology.
 *
 * @param losses what it lacks, a sentence each
 */
public record RecoveredProject(OpenedTopology opened, Topology topology, List<String> losses) {
    private static final long MOST_BYTES_UNPACKED = 2L << 30;

    /** Why the topology cannot be saved as an equivalent project; empty if it can. */
    public static Optional<String> obstacle(OpenedTopology opened) {
        if (opened.drawing().isEmpty() && opened.plan().isPresent()) {
            return Optional.of(
                    "Isobar built it, but its drawing is not at hand, so its cards' properties are not known."
                            + (opened.submission().isPresent()
                                    ? " The jar of a Maven export has no drawing."
                                    : " The drawing is in its jar, which only Nimbus gives."));
        }
        return opened.planner()
                .map(planner -> "Its bolts are made by " + planner
                        + " from its code, and no card can make them. It can be viewed and watched.");
    }

    /** Recovers the project in memory, and writes nothing. */
    public static RecoveredProject of(OpenedTopology opened) throws WorkflowException {
        Optional<String> obstacle = obstacle(opened);
        if (obstacle.isPresent()) {
            throw new WorkflowException(opened.name() + " cannot be saved as a project. " + obstacle.get());
        }
        List<String> losses = new ArrayList<>();
        if (opened.drawing().isPresent()) {
            Topology drawing = opened.drawing().get();
            losses.add("Its notes, comments and saved tests are not in its jar, nor are the values of its secrets.");
            if (hasJava(drawing)) {
                losses.add("Its Java comes as compiled classes in lib, with no sources.");
            }
            return new RecoveredProject(opened, drawing, losses);
        }
        losses.addAll(opened.cautions());
        losses.add(
                opened.submission().isPresent()
                        ? "Its jar becomes a library in lib, with no sources. Storm does not record the types of fields, so each is an object."
                        : "Each card needs its class, and each fields grouping its fields. Storm UI shows a global grouping as one by fields.");
        if (opened.submission()
                .filter(submission -> !submission.credentials().isEmpty())
                .isPresent()) {
            losses.add("Its credentials are left out.");
        }
        DrawingRecovery recovery = new DrawingRecovery(opened.compiled());
        Topology drawn = recovery.draw(TopologyOpener.safe(opened.name()));
        losses.addAll(recovery.losses());
        return new RecoveredProject(opened, drawn, losses);
    }

    /** Writes it into a new or empty folder, and returns its topology file. It runs no code, and fetches nothing. */
    public Path write(Path folder, LibraryResolver libraries) throws IOException {
        NewFolder.check(folder);
        String file = topology.name() + TopologyFile.SUFFIX;
        try (TempFolder scratch = new TempFolder()) {
            Path draft =
                    Files.createDirectories(scratch.folder().resolve("draft").resolve(topology.name()));
            TopologyFile.write(opened.drawing().isPresent() ? topology : laidOut(), draft.resolve(file));
            TopologyFile.read(draft.resolve(file));
            Files.writeString(
                    draft.resolve("RECOVERED.txt"),
                    "Made from " + opened.origin() + ".\n\n" + String.join("\n", losses) + "\n");
            Optional<Path> jar = opened.submission().map(Submission::jar);
            if (jar.isPresent() && opened.drawing().isPresent()) {
                Path classes = scratch.folder().resolve(topology.name() + "-classes.jar");
                unpack(jar.get(), draft, classes);
                jar = Optional.of(classes).filter(unused -> hasJava(topology));
            }
            if (jar.isPresent()) {
                libraries.addJar(draft, jar.get());
            }
            NewFolder.fill(folder, draft);
        }
        return folder.resolve(file);
    }

    private Topology laidOut() {
        Map<String, Position> positions =
                Edits.layOutUnplaced(CardSize.LAYOUT).apply(topology).positions();
        int left = positions.values().stream().mapToInt(Position::x).min().orElse(0);
        int bottom = positions.values().stream().mapToInt(Position::y).max().orElse(0) + CardSize.HEIGHT;
        return topology.withPositions(positions)
                .withNotes(List.of(new Note(
                        "Made from compiled code. Before you run it, read in RECOVERED.txt what could not be recovered.",
                        new Position(left, bottom + 3 * CardSize.GRID))));
    }

    /** Puts the inputs and scripts of Isobar's own jar back in their places, and the project's classes in a jar of their own. */
    private static void unpack(Path jar, Path project, Path classes) throws IOException {
        AtomicLong room = new AtomicLong(MOST_BYTES_UNPACKED);
        try (ZipOutputStream rest = new ZipOutputStream(Files.newOutputStream(classes))) {
            TopologyJar.visit(jar, (entry, file) -> {
                if (room.addAndGet(-Files.size(file)) < 0) {
                    throw new IOException("The jar holds more than " + (MOST_BYTES_UNPACKED >> 30) + " GB.");
                }
                if (entry.matches("(input|resources)/.*")) {
                    String place =
                            entry.startsWith("input/") ? entry.substring("input/".length()) : "multilang/" + entry;
                    Path copy = project.resolve(place).normalize();
                    if (!copy.startsWith(project)) {
                        throw new IOException("The jar's entry " + entry + " leads out of the project.");
                    }
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy);
                } else if (!entry.matches(
                        "(isobar|dev/isobar/(api|engine|components))/.*|topologies/\\w+Topology(\\$.*)?\\.class|META-INF/MANIFEST\\.MF")) {
                    rest.putNextEntry(new ZipEntry(entry));
                    Files.copy(file, rest);
                }
            });
        }
    }

    private static boolean hasJava(Topology drawing) {
        return LibraryCards.areIn(drawing)
                || drawing.components().stream().anyMatch(card -> card.type().origin() == CodeOrigin.JAVA_CLASS)
                || !drawing.shared().all().isEmpty()
                || drawing.wires().stream().anyMatch(wire -> wire.grouping().kind() == Grouping.Kind.CUSTOM);
    }
}
