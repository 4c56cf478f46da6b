package dev.isobar.app.design.drafts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.api.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** The file format of drafts and window settings: Java properties with a version. */
public final class PropertyFile {
    private static final String VERSION = "1";

    private PropertyFile() {}

    /** Refuses a file of another version, so that an older release neither misreads nor replaces it. */
    public static Properties read(Path file) throws IOException {
        Properties values = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            values.load(in);
        } catch (IllegalArgumentException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
        String version = values.getProperty("version", VERSION);
        if (!version.equals(VERSION)) {
            throw new IOException(
                    file + " has format " + version + ", and this release reads " + VERSION + ". Upgrade Isobar");
        }
        return values;
    }

    public static void write(Path file, Properties values) throws IOException {
        values.setProperty("version", VERSION);
        ByteArrayOutputStream escaped = new ByteArrayOutputStream();
        values.store(escaped, null);
        Files.createDirectories(requireNonNull(file.getParent()));
        AtomicFile.write(file, escaped.toString(UTF_8));
    }
}
