package dev.isobar.compiler.javac;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.storm.shade.org.apache.commons.io.FileUtils;

/** A private temporary folder for a compiler's output, which closing removes. */
public record Scratch(Path folder) implements Closeable {
    public Scratch() throws IOException {
        this(Files.createTempDirectory("isobar-scratch"));
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(folder.toFile());
    }
}
