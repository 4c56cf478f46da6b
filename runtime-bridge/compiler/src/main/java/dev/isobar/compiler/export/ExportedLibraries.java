package dev.isobar.compiler.export;

import dev.isobar.compiler.jar.InstalledLibrary;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.declaration.CoreLibraries;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.maven.model.Dependency;

/** The libraries that an export's copies of the built-in components need. Maven brings what those depend on. */
final class ExportedLibraries {
    /** Workers have SLF4J, and the nullness annotations are needed only to compile. */
    private static final List<MavenArtifact> PROVIDED =
            List.of(MavenArtifact.of("org.jspecify:jspecify"), MavenArtifact.of("org.slf4j:slf4j-api"));

    private static final Pattern IMPORT = Pattern.compile("(?m)^import (?:static )?((?:[a-z0-9_]+\\.)+[A-Z]\\w*)");

    private ExportedLibraries() {}

    /**
     * The libraries that the declarations name, and any others that the sources import. A source may import a library for
     * a case that the topology does not have, which Maven must compile all the same.
     */
    static List<Dependency> of(Set<MavenArtifact> declared, Collection<String> sources) throws IOException {
        Set<String> imported =
                sources.stream().flatMap(ExportedLibraries::importedClasses).collect(Collectors.toSet());
        List<Dependency> dependencies = new ArrayList<>();
        for (MavenArtifact library :
                Stream.concat(declared.stream(), known().stream()).distinct().toList()) {
            InstalledLibrary installed = InstalledLibrary.of(library);
            if (declared.contains(library) || PROVIDED.contains(library) || hasAny(installed, imported)) {
                Dependency dependency = new Dependency();
                dependency.setGroupId(library.group());
                dependency.setArtifactId(library.artifact());
                dependency.setVersion(installed.version());
                dependency.setScope(PROVIDED.contains(library) ? "provided" : null);
                dependencies.add(dependency);
            }
        }
        return dependencies;
    }

    /** Every library that the built-in components may import. */
    static List<MavenArtifact> known() {
        return Stream.of(
                        Stream.of(CoreLibraries.JSON),
                        CoreLibraries.AVRO.stream(),
                        CoreLibraries.PROTOBUF.stream(),
                        Catalog.BUILT_IN.types().stream()
                                .flatMap(type -> type.libraries(new Values(Map.of())).stream()),
                        PROVIDED.stream())
                .flatMap(libraries -> libraries)
                .distinct()
                .toList();
    }

    /** Each as the path of its class file. */
    static Stream<String> importedClasses(String java) {
        return IMPORT.matcher(java).results().map(found -> found.group(1).replace('.', '/') + ".class");
    }

    static boolean hasAny(InstalledLibrary library, Collection<String> classFiles) throws IOException {
        try (ZipFile jar = new ZipFile(library.jar().toFile())) {
            return classFiles.stream().anyMatch(entry -> jar.getEntry(entry) != null);
        }
    }
}
