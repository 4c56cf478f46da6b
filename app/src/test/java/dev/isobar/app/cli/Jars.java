package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.javac.Javac;
import dev.isobar.sandbox.StormLibraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Jars that somebody else has built. */
public final class Jars {
    private Jars() {}

    /** Each source has one public class. They compile against all of Storm, as a project with storm-server provided does. */
    public static Path of(Path jar, String... sources) throws IOException {
        Path classes = Files.createTempDirectory(jar.getParent(), "classes");
        List<Path> classPath = new ArrayList<>(List.of(classes));
        try (Stream<Path> storm = Files.list(
                StormLibraries.installed().worker().get(0).getParent().resolveSibling("lib"))) {
            storm.forEach(classPath::add);
        }
        for (String source : sources) {
            Javac.compile(source.replaceFirst("(?s).*?public class (\\w+).*", "$1"), source, classPath, classes);
        }
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), "."))
                .isZero();
        return jar;
    }

    public static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
