package dev.isobar.components.file;

import static java.util.stream.Collectors.toSet;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decodes rejected records again in their files, since a row needs its header and its columns' conventions. A record counts
 * only if it still has its place and its text.
 */
final class SecondReading {
    private record Place(Origin origin, String text) {}

    private SecondReading() {}

    static List<Source.Item> of(FileSource source, List<FileContent> files, List<Source.Bad> records)
            throws IOException {
        Map<Place, Source.Item> found = new HashMap<>();
        for (FileContent file : files) {
            // The origin of an array's item has a word after the file's name.
            Set<Place> wanted = records.stream()
                    .filter(bad -> (bad.origin().source() + " ").startsWith(file.name() + " "))
                    .map(bad -> new Place(bad.origin(), bad.text()))
                    .collect(toSet());
            if (!wanted.isEmpty()) {
                find(source.formatOf(source.isWatching() ? List.of(file) : files), file, wanted, found);
            }
        }
        return records.stream()
                .map(bad -> found.getOrDefault(
                        new Place(bad.origin(), bad.text()),
                        new Source.Loss(bad.origin() + " is gone, or no longer has this text")))
                .toList();
    }

    private static void find(FileFormat format, FileContent file, Set<Place> wanted, Map<Place, Source.Item> found)
            throws IOException {
        Set<String> texts = wanted.stream().map(Place::text).collect(toSet());
        try (FileRecords pass = format.open(file.name(), file.open())) {
            while (!wanted.isEmpty() && pass.advance()) {
                String text = pass.text();
                if (texts.contains(text)) {
                    Source.Item item;
                    do {
                        item = pass.item(0);
                    } while (item instanceof Source.Idle);
                    Place place = new Place(
                            item instanceof Source.Good good ? good.origin() : ((Source.Bad) item).origin(), text);
                    if (wanted.remove(place)) {
                        found.put(place, item);
                    }
                }
            }
        }
    }
}
