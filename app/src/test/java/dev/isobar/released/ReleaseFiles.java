package dev.isobar.released;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.app.Main;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A temporary copy of the files that release 0.1.0 stored. The README among them says how each was made. */
record ReleaseFiles(Path folder) {
    static ReleaseFiles copyTo(Path folder) throws IOException, URISyntaxException {
        Path originals = Path.of(
                requireNonNull(ReleaseFiles.class.getResource("/release-0.1.0")).toURI());
        try (Stream<Path> files = Files.walk(originals)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(originals.relativize(file));
                Files.createDirectories(requireNonNull(copy.getParent()));
                Files.copy(file, copy);
            }
        }
        return new ReleaseFiles(folder);
    }

    Home home() {
        return new Home(folder.resolve("home"));
    }

    Path project() {
        return folder.resolve("shop");
    }

    Path topology(String name) {
        return project().resolve(name + ".topology.yaml");
    }

    /** A file of what 0.1.0 printed when it read its own files. */
    Path printed(String name) {
        return folder.resolve("printed").resolve(name);
    }

    /** Runs today's command line on the copied home folder, asserts that it succeeds, and returns its standard output. */
    String isobar(Object... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                Main.class.getName()));
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("ISOBAR_HOME", home().folder().toString());
        Process process = builder.start();
        try {
            int status = process.waitFor();
            assertThat(status)
                    .as("%s%s", Files.readString(out), Files.readString(err))
                    .isZero();
            return Files.readString(out);
        } finally {
            process.destroyForcibly();
        }
    }
}
