package dev.isobar.api.process;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Class paths for javac and for other JVMs. */
public final class ClassPaths {
    private ClassPaths() {}

    /** The jar or folder that a class was loaded from. */
    public static Path homeOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    /** Writes a file that {@code java @file} reads its class path from. A command line on Windows holds only 32,767 characters. */
    public static void writeArgumentFile(Path file, List<Path> classPath) throws IOException {
        String escaped = classPath.stream()
                .map(Path::toString)
                .collect(joining(File.pathSeparator))
                .replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
        // java reads the file in the encoding of file names, which on Windows is not UTF-8.
        Files.writeString(file, "-cp \"" + escaped + "\"\n", Charset.forName(System.getProperty("sun.jnu.encoding")));
    }
}
