package dev.isobar.model.file;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.AtomicFile;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.group.Uses;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A topology as read from disk, with the line of each of its parts. */
public record TopologyFile(Path path, Topology topology, Map<Place, Integer> lines) {
    public static final String SUFFIX = ".topology.yaml";

    static final int VERSION = 1;
    static final int MAX_BYTES = 4 << 20;

    public TopologyFile {
        lines = Map.copyOf(lines);
    }

    public static boolean isOne(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.endsWith(SUFFIX) && !name.startsWith(".");
    }

    /** The name of the topology that is kept in this file. */
    public static String nameOf(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(\\.topology|\\.group)?\\.ya?ml$", "");
    }

    /**
     * Throws {@link FormatException} where the file is not a topology that this release understands. Its saved groups
     * and named connections are read from its folder.
     */
    public static TopologyFile read(Path path) throws IOException {
        TopologyReader reader = new TopologyReader(path);
        TopologyFile drawn = reader.read(YamlNode.parse(path, text(path)));
        TopologyFile whole =
                Uses.areIn(drawn.topology()) ? drawn.expanded(SavedGroups.in(folderOf(path)), reader.carried()) : drawn;
        return new TopologyFile(path, ConnectionsFile.attach(whole.topology, folderOf(path)), whole.lines);
    }

    /** As {@link #read}, for text that is not on the disk. The path gives the topology its name. */
    public static TopologyFile parse(Path path, String text) throws FormatException {
        TopologyReader reader = new TopologyReader(path);
        return reader.read(YamlNode.parse(path, text)).expanded(SavedGroups.NONE, reader.carried());
    }

    private TopologyFile expanded(SavedGroups project, Map<String, Topology> carried) {
        return new TopologyFile(path, project.applyTo(topology, carried), lines);
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    /** Text that {@link #parse} reads whole with no project beside it, since it carries the saved groups that it uses. */
    public static String spell(Topology topology) {
        StringBuilder text = new StringBuilder(TopologyWriter.write(Uses.drawn(topology)));
        Map<String, Topology> carried = SavedGroups.drawingsIn(topology);
        if (!carried.isEmpty()) {
            text.append('\n').append(GroupSyntax.CARRIED).append(":\n");
            carried.forEach((name, drawing) -> text.append("  " + Scalars.spell(name) + ":\n")
                    .append(TopologyWriter.write(drawing).replace("\n\n", "\n").indent(4)));
        }
        return text.toString();
    }

    /**
     * Replaces the file in one step, so that a crash leaves the old or the new. Comments in the old file are kept. A
     * saved group that the topology uses, and that has no file in that folder, gets one.
     */
    public static void write(Topology topology, Path path) throws IOException {
        SavedGroups.writeMissing(topology, folderOf(path));
        String text = TopologyWriter.write(Uses.drawn(topology));
        AtomicFile.write(path, Files.exists(path) ? Comments.carry(path, text(path), text) : text);
    }

    /** Refuses a file that is too large, or not UTF-8. */
    public static String text(Path path) throws IOException {
        if (Files.size(path) > MAX_BYTES) {
            throw new FormatException(path, 1, "A topology file can have at most " + (MAX_BYTES >> 20) + " MB");
        }
        try {
            return Files.readString(path);
        } catch (CharacterCodingException e) {
            throw new FormatException(path, 1, "The file is not UTF-8 text. Save it as UTF-8");
        }
    }

    /** The line of a place, or of the nearest part around it that the file spells out. */
    public int line(Place place) {
        Place property =
                place instanceof Place.AtProperty at ? new Place.AtProperty(at.component(), at.key(), 0) : place;
        Optional<Place> card = place.owner().map(id -> new Place.AtComponent(Uses.drawnId(topology, id)));
        return Stream.concat(Stream.of(place, property), card.stream())
                .filter(lines::containsKey)
                .findFirst()
                .map(lines::get)
                .orElse(1);
    }
}
