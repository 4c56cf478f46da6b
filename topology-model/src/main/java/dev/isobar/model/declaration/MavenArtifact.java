package dev.isobar.model.declaration;

import java.util.List;
import java.util.stream.Stream;

/**
 * A library that a component needs in the topology's jar. It has no version, since jars and exports get the version that
 * Isobar itself was built with.
 *
 * @param dependencies the libraries that it needs in turn. A jar packs them, while an exported pom leaves them to Maven
 */
public record MavenArtifact(String group, String artifact, List<MavenArtifact> dependencies) {
    public MavenArtifact {
        dependencies = List.copyOf(dependencies);
    }

    /** Both the library and its dependencies are spelled {@code group:artifact}. */
    public static MavenArtifact of(String coordinates, String... dependencies) {
        int colon = coordinates.indexOf(':');
        return new MavenArtifact(
                coordinates.substring(0, colon),
                coordinates.substring(colon + 1),
                Stream.of(dependencies).map(MavenArtifact::of).toList());
    }

    public Stream<MavenArtifact> withDependencies() {
        return Stream.concat(Stream.of(this), dependencies.stream().flatMap(MavenArtifact::withDependencies));
    }

    @Override
    public String toString() {
        return group + ":" + artifact;
    }
}
