package dev.isobar.sandbox;

import dev.isobar.api.process.ClassPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Storm's jars, which the build puts in a folder named storm beside this module's classes or jar. */
public final class StormLibraries {
    private final Path ownCode = ClassPaths.homeOf(StormLibraries.class);
    private final Path home;
    private final List<Path> daemon;
    private final List<Path> worker;

    private StormLibraries(Path home) {
        this.home = home;
        this.worker = jars(home.resolve("lib-worker"));
        // An installer leaves out of lib what lib-worker holds.
        Map<Path, Path> byName = new LinkedHashMap<>();
        Stream.concat(jars(home.resolve("lib")).stream(), worker.stream())
                .forEach(jar -> byName.putIfAbsent(jar.getFileName(), jar));
        this.daemon = List.copyOf(byName.values());
    }

    /** Finds the jars, or throws an {@link UncheckedIOException} that says where they should be. */
    public static StormLibraries installed() {
        return in(ClassPaths.homeOf(StormLibraries.class).resolveSibling("storm"));
    }

    /** Those of any Storm: a folder with storm-server's jars in {@code lib}, and storm-client's in {@code lib-worker}. */
    public static StormLibraries in(Path home) {
        return new StormLibraries(home);
    }

    /** The jars that a topology finds in a worker: storm-client and what it depends on. */
    public List<Path> worker() {
        return worker;
    }

    /** The jars of Nimbus and the Supervisors. */
    public List<Path> daemon() {
        return daemon;
    }

    Path home() {
        return home;
    }

    Path ownCode() {
        return ownCode;
    }

    private static List<Path> jars(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Storm's libraries are missing from " + folder + ". Build or install Isobar again.", e);
        }
    }
}
