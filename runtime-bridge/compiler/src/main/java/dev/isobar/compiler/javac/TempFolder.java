package dev.isobar.compiler.javac;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.storm.shade.org.apache.commons.io.FileUtils;

/** A private temporary folder for one job, which closing removes. */
public record TempFolder(Path folder) implements Closeable {
    public TempFolder() throws IOException {
        this("isobar-scratch");
    }

    public TempFolder(String prefix) throws IOException {
        this(Files.createTempDirectory(prefix));
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(folder.toFile());
    }
}
