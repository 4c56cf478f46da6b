package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.sandbox.StormLibraries;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.junit.jupiter.api.Test;

/** THIRD-PARTY-NOTICES.txt against the jars that the installers ship. */
class NoticesTest {
    @Test
    void everyShippedLibraryHasANoticeAndEveryNoticeALibrary() throws IOException {
        List<String> noticed = Pattern.compile("\\[(.*)]")
                .matcher(Release.notices())
                .results()
                .flatMap(names -> Stream.of(names.group(1).split(" ")))
                .toList();
        List<String> shipped = shipped();

        assertThat(shipped.stream()
                        .filter(jar -> noticed.stream().noneMatch(name -> FilenameUtils.wildcardMatch(jar, name))))
                .as("Jars to add to THIRD-PARTY-NOTICES.txt, under the licence in their POM")
                .isEmpty();
        assertThat(noticed.stream()
                        .filter(name -> shipped.stream().noneMatch(jar -> FilenameUtils.wildcardMatch(jar, name))))
                .as("Names to remove from THIRD-PARTY-NOTICES.txt")
                .isEmpty();
    }

    @Test
    void theLicenceAndTheDatasCreditAreInTheApp() throws IOException {
        assertThat(Release.notices()).contains("flights.csv", "airports.csv", "Bureau of Transportation Statistics");
        assertThat(Release.licence()).contains("Apache License", "Version 2.0, January 2004");
    }

    private static List<String> shipped() throws IOException {
        Stream<Path> ofTheApp = Stream.of(
                        Files.readString(Path.of("target/classpath")).split(File.pathSeparator))
                .map(Path::of);
        return Stream.concat(ofTheApp, StormLibraries.installed().daemon().stream())
                .map(jar -> jar.getFileName().toString())
                .filter(name -> name.endsWith(".jar") && !name.startsWith("isobar-"))
                .map(name -> name.replaceFirst("-\\d.*", ""))
                .distinct()
                .toList();
    }
}
