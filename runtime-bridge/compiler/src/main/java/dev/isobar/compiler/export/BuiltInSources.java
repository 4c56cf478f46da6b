package dev.isobar.compiler.export;

import dev.isobar.compiler.graph.Reachable;
import dev.isobar.compiler.jar.TopologyJar;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The sources of the built-in components, which ship beside their classes. */
final class BuiltInSources {
    private static final String FOLDER = "META-INF/sources/";
    private static final String ROOT = "dev/isobar/";
    private static final Pattern CLASS = Pattern.compile("(dev\\.isobar(?:\\.[a-z0-9]+)+\\.)?\\b([A-Z]\\w*)");
    private static final Pattern COMMENT_LINE = Pattern.compile("(?m)^\\s*(//|/?\\*).*$");

    /** By path, such as {@code dev/isobar/api/Row.java}. */
    private final Map<String, String> sources = new HashMap<>();

    private final Map<String, byte[]> resources = new HashMap<>();

    BuiltInSources() throws IOException {
        Set<String> classes = new HashSet<>();
        TopologyJar.visitBuiltIns((entry, file) -> {
            if (entry.startsWith(FOLDER)) {
                sources.putIfAbsent(entry.substring(FOLDER.length()), Files.readString(file));
            } else if (entry.endsWith(".class")) {
                classes.add(entry);
            } else if (entry.startsWith(ROOT)) {
                resources.put(entry, Files.readAllBytes(file));
            }
        });
        // Maven leaves the copy of a source that has been moved or deleted in a clone's target folder.
        sources.keySet()
                .removeIf(path ->
                        !path.endsWith("package-info.java") && !classes.contains(path.replace(".java", ".class")));
        if (sources.isEmpty()) {
            throw new IOException("This installation lacks the sources of the built-in components");
        }
    }

    /**
     * The sources that a class needs, directly or not, by path. Own code may use any part of the API, so it takes
     * {@code withWholeApi}.
     */
    SortedMap<String, String> usedBy(String java, boolean withWholeApi) {
        // All of the probe, since a worker finds its parts by their names.
        Stream<String> always = sources.keySet().stream()
                .filter(path -> path.startsWith(ROOT + "components/probe/")
                        || (withWholeApi && path.startsWith(ROOT + "api/")));
        SortedMap<String, String> used = new TreeMap<>(sources);
        used.keySet().retainAll(Reachable.from(Stream.concat(namedIn(java, ""), always), this::neededBy));
        return used;
    }

    private Stream<String> neededBy(String path) {
        String text = sources.get(path);
        return text == null
                ? Stream.empty()
                : Stream.concat(namedIn(text, folderOf(path)), Stream.of(folderOf(path) + "package-info.java"));
    }

    /** The other files in the packages of these sources. */
    Map<String, byte[]> resourcesOf(Set<String> paths) {
        Set<String> folders = paths.stream().map(BuiltInSources::folderOf).collect(Collectors.toSet());
        Map<String, byte[]> found = new TreeMap<>(resources);
        found.keySet().removeIf(path -> !folders.contains(folderOf(path)));
        return found;
    }

    /** The paths of the classes that a source may refer to. A simple name is assumed to be in {@code folder}. */
    private static Stream<String> namedIn(String java, String folder) {
        return CLASS.matcher(COMMENT_LINE.matcher(java).replaceAll(""))
                .results()
                .map(name ->
                        (name.group(1) == null ? folder : name.group(1).replace('.', '/')) + name.group(2) + ".java");
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
