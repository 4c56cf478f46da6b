package dev.isobar.components.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** A file on the worker's disk, or one that came in the topology's jar. */
public record InputFile(String location, boolean inJar) implements Serializable {
    public static InputFile onDisk(String path) {
        return new InputFile(path, false);
    }

    public static InputFile inJar(String entry) {
        return new InputFile(entry, true);
    }

    /** Without its folders. */
    public String name() {
        return String.valueOf(Path.of(location).getFileName());
    }

    /** A text that is likely to change with any write. Empty for a file that is gone, or that is in the jar. */
    String version() {
        if (inJar) {
            return "";
        }
        try {
            BasicFileAttributes now = Files.readAttributes(Path.of(location), BasicFileAttributes.class);
            return now.size() + " " + now.lastModifiedTime() + " " + now.fileKey();
        } catch (IOException gone) {
            return "";
        }
    }

    public InputStream open() throws IOException {
        InputStream in =
                inJar ? InputFile.class.getResourceAsStream("/" + location) : Files.newInputStream(Path.of(location));
        if (in == null) {
            throw new NoSuchFileException(location, null, "not in the topology's jar");
        }
        return in;
    }
}
