package dev.isobar.compiler.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What changes when a file does. */
record Stamp(Path file, long size, java.nio.file.attribute.FileTime changed) {
    static List<Stamp> of(List<Path> files) throws IOException {
        List<Stamp> stamps = new ArrayList<>();
        for (Path file : files) {
            stamps.add(new Stamp(file, Files.size(file), Files.getLastModifiedTime(file)));
        }
        return stamps;
    }
}
