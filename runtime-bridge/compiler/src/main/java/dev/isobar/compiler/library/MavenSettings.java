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
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.building.DefaultSettingsBuilderFactory;
import org.apache.maven.settings.building.DefaultSettingsBuildingRequest;
import org.apache.maven.settings.building.SettingsBuildingException;
import org.apache.maven.settings.building.SettingsBuildingRequest;

/**
 * The user's settings.xml, over that of the machine's Maven, where a company often keeps its mirror and proxy.
 *
 * @param programs where to look for Maven, before the homes that {@code environment} names
 */
public record MavenSettings(Path ofUser, SearchPath programs, Map<String, String> environment) {
    public static MavenSettings ofThisUser() {
        return new MavenSettings(
                Path.of(System.getProperty("user.home"), ".m2", "settings.xml"),
                SearchPath.ofThisMachine(),
                System.getenv());
    }

    /** The resolver by itself reads the global file only in a JVM that knows Maven's home. */
    Settings read() throws IOException {
        SettingsBuildingRequest request = new DefaultSettingsBuildingRequest()
                .setSystemProperties(System.getProperties())
                .setUserSettingsFile(ofUser.toFile());
        global().ifPresent(file -> request.setGlobalSettingsFile(file.toFile()));
        try {
            return new DefaultSettingsBuilderFactory()
                    .newInstance()
                    .build(request)
                    .getEffectiveSettings();
        } catch (SettingsBuildingException e) {
            throw new IOException(
                    "Maven's settings cannot be read. "
                            + String.valueOf(e.getMessage())
                                    .replaceAll("\\s+", " ")
                                    .strip(),
                    e);
        }
    }

    Optional<Path> global() throws IOException {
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
