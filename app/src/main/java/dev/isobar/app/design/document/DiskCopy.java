package dev.isobar.app.design.document;

import static java.util.Objects.requireNonNull;

import dev.isobar.model.Topology;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.layout.CardSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A drawing as it was read from its file or written to it. Every method but the accessors uses the disk.
 *
 * @param digest of the file's bytes at that moment
 */
public record DiskCopy(Path path, Topology topology, String digest) {
    /** Cards that the file gives no position are laid out. The types of libraries are missing, until it is {@link #typed}. */
    public static DiskCopy read(Path file) throws IOException {
        // Taken first: a change between the two reads then shows as a conflict, and is not overwritten.
        String digest = FileWatch.digestOf(file);
        Topology topology = TopologyFile.read(file).topology();
        return new DiskCopy(
                file.toRealPath(), Edits.layOutUnplaced(CardSize.LAYOUT).apply(topology), digest);
    }

    static DiskCopy write(Topology topology, Path file) throws IOException {
        TopologyFile.write(topology, file);
        return new DiskCopy(file.toRealPath(), topology, FileWatch.digestOf(file));
    }

    DiskCopy typed(Catalog catalog) {
        return new DiskCopy(path, LibraryCards.typed(topology, catalog), digest);
    }

    public Path folder() {
        return requireNonNull(path.getParent());
    }

    boolean hasChanged() throws IOException {
        return Files.exists(path) && !FileWatch.digestOf(path).equals(digest);
    }
}
