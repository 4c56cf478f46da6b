package dev.isobar.cluster.diff;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * How one version of a topology differs from another. Each part is in the order of the new version, followed by what that has lost.
 *
 * @param components all of them by id; one that is the same in both has no changed facts
 * @param <W> what identifies a wire
 */
public record TopologyDiff<W>(
        Map<String, ComponentChange> components, List<Change<W>> wires, List<Change<String>> config) {
    /** What has happened to a part. */
    public enum Kind {
        ADDED,
        REMOVED,
        CHANGED;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        private static Kind of(boolean before, boolean after) {
            return !before ? ADDED : !after ? REMOVED : CHANGED;
        }
    }

    /** A value that is not the same in both versions. */
    public record Change<K>(K key, Optional<String> before, Optional<String> after) {
        public Kind kind() {
            return Kind.of(before.isPresent(), after.isPresent());
        }
    }

    /** Only a component that is in both versions has {@code facts}. */
    public record ComponentChange(Kind kind, List<Change<String>> facts) {}

    public static <W> TopologyDiff<W> between(TopologyOutline<W> before, TopologyOutline<W> after) {
        Map<String, ComponentChange> components = new LinkedHashMap<>();
        keys(before.components(), after.components()).forEach(id -> {
            Map<String, String> was = before.components().get(id);
            Map<String, String> is = after.components().get(id);
            components.put(
                    id,
                    new ComponentChange(
                            Kind.of(was != null, is != null),
                            was == null || is == null ? List.of() : changes(was, is)));
        });
        return new TopologyDiff<>(
                components, changes(before.wires(), after.wires()), changes(before.config(), after.config()));
    }

    /** The entries that differ between two jars. It goes by checksum, since two builds of the same code differ in their times. */
    public static List<Change<String>> betweenJars(Path before, Path after) throws IOException {
        return changes(checksums(before), checksums(after));
    }

    private static Map<String, String> checksums(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            // The drawing that Isobar ships is no code, and changes when a card is moved.
            return zip.stream()
                    .filter(entry -> !entry.getName().startsWith("isobar/"))
                    .collect(Collectors.toMap(
                            ZipEntry::getName, entry -> Long.toString(entry.getCrc()), (first, twin) -> first));
        }
    }

    private static <K> List<Change<K>> changes(Map<K, String> before, Map<K, String> after) {
        return keys(before, after)
                .map(key -> new Change<>(key, value(before, key), value(after, key)))
                .filter(change -> !change.before().equals(change.after()))
                .toList();
    }

    private static <K> Optional<String> value(Map<K, String> values, K key) {
        return Optional.ofNullable(values.get(key)).filter(value -> !value.isEmpty());
    }

    private static <K> Stream<K> keys(Map<K, ?> before, Map<K, ?> after) {
        return Stream.concat(after.keySet().stream(), before.keySet().stream()).distinct();
    }
}
