package dev.isobar.compiler.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file's size and modification time, to detect changes. */
record FileVersion(Path file, long size, java.nio.file.attribute.FileTime changed) {
    static List<FileVersion> of(List<Path> files) throws IOException {
        List<FileVersion> versions = new ArrayList<>();
        for (Path file : files) {
            versions.add(new FileVersion(file, Files.size(file), Files.getLastModifiedTime(file)));
        }
        return versions;
    }
}
