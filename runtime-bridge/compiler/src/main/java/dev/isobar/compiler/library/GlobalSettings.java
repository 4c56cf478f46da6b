package dev.isobar.compiler.library;

import dev.isobar.api.process.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings.xml of the machine's Maven, where a company often keeps its mirror and proxy. */
final class GlobalSettings {
    private GlobalSettings() {}

    /** That of the {@code mvn} on the path, or else of the Maven that the environment names. */
    static Optional<Path> find(SearchPath programs, Map<String, String> environment) throws IOException {
        List<Path> homes = new ArrayList<>();
        Optional<Path> mvn = programs.find("mvn");
        if (mvn.isPresent()) {
            Path home = mvn.get().toRealPath().resolve("../..").normalize();
            homes.add(home);
            // Homebrew's mvn is a script that starts the one in here.
            homes.add(home.resolve("libexec"));
        }
        Stream.of("MAVEN_HOME", "M2_HOME")
                .flatMap(name -> Stream.ofNullable(environment.get(name)))
                .forEach(home -> homes.add(Path.of(home.replace("\"", ""))));
        return homes.stream()
                .map(home -> home.resolve("conf/settings.xml").toAbsolutePath())
                .filter(Files::isRegularFile)
                .findFirst();
    }
}
