package dev.isobar.model.file;

import dev.isobar.api.AtomicFile;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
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
        return String.valueOf(file.getFileName()).replaceFirst("(\\.topology)?\\.ya?ml$", "");
    }

    /** Throws {@link FormatException} where the file is not a topology that this release understands. */
    public static TopologyFile read(Path path) throws IOException {
        return parse(path, text(path));
    }

    /** As {@link #read}, for text that is not on the disk. The path gives the topology its name. */
    public static TopologyFile parse(Path path, String text) throws FormatException {
        return new TopologyReader(path).read(YamlNode.parse(path, text));
    }

    /** What a new file would hold. */
    public static String spell(Topology topology) {
        return TopologyWriter.write(topology);
    }

    /** Replaces the file in one step, so that a crash leaves the old or the new. Comments in the old file are kept. */
    public static void write(Topology topology, Path path) throws IOException {
        String text = spell(topology);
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
        return Stream.concat(Stream.of(place, property), place.owner().map(Place.AtComponent::new).stream())
                .filter(lines::containsKey)
                .findFirst()
                .map(lines::get)
                .orElse(1);
    }
}
