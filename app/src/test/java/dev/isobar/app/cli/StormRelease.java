package dev.isobar.app.cli;

import dev.isobar.sandbox.StormLibraries;
import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** A release of Storm from its Maven artifacts, with the library versions that it was released with. */
record StormRelease(String version) {
    /** The sandbox keeps no metrics, and so needs none of its 70 MB. */
    private static final Exclusion ROCKS_DB = new Exclusion("org.rocksdb", "*", "*", "*");

    List<Path> workerJars() throws DependencyResolutionException {
        return jarsOf("storm-client");
    }

    StormLibraries installIn(Path home) throws IOException, DependencyResolutionException {
        copy(jarsOf("storm-server"), home.resolve("lib"));
        copy(workerJars(), home.resolve("lib-worker"));
        return StormLibraries.in(home);
    }

    private static void copy(List<Path> jars, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Path jar : jars) {
            Files.copy(jar, folder.resolve(jar.getFileName()));
        }
    }

    private List<Path> jarsOf(String artifact) throws DependencyResolutionException {
        Dependency storm = new Dependency(
                new DefaultArtifact("org.apache.storm:" + artifact + ":" + version),
                "runtime",
                false,
                List.of(ROCKS_DB));
        try (Context maven = new StandaloneStaticRuntime()
                .create(ContextOverrides.create().withUserSettings(true).build())) {
            CollectRequest graph = new CollectRequest(List.of(storm), List.of(), maven.remoteRepositories());
            return maven
                    .repositorySystem()
                    .resolveDependencies(maven.repositorySystemSession(), new DependencyRequest(graph, null))
                    .getArtifactResults()
                    .stream()
                    .map(result -> result.getArtifact().getFile().toPath())
                    .toList();
        }
    }
}
