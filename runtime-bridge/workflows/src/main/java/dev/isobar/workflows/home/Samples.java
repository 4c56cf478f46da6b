package dev.isobar.workflows.home;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * The projects that come with Isobar.
 *
 * @param copies where the window puts a sample that is opened from the Welcome page, or cannot be worked on in its own place
 * @param installed whether {@code folder} belongs to an installer, which replaces it at an upgrade
 */
public record Samples(Path folder, Path copies, boolean installed) {
    /** The samples in the folder that the launcher passes as {@code isobar.samples}. */
    public static Optional<Samples> ofLauncher(Home home) {
        return Optional.ofNullable(System.getProperty("isobar.samples"))
                .map(folder -> new Samples(Path.of(folder), home.samples(), Boolean.getBoolean("isobar.installed")));
    }

    public List<String> names() throws IOException {
        try (Stream<Path> projects = Files.list(folder)) {
            return projects.filter(Files::isDirectory)
                    .map(project -> String.valueOf(project.getFileName()))
                    .sorted()
                    .toList();
        }
    }

    /**
     * The file to open for editing: {@code file} itself or, if it belongs to a read-only sample, its counterpart in the
     * user's copy.
     */
    public Path toWorkOn(Path file) throws IOException {
        if (!Files.isDirectory(folder) || !file.toRealPath().startsWith(folder.toRealPath())) {
            return file;
        }
        Path sample =
                folder.resolve(folder.toRealPath().relativize(file.toRealPath()).getName(0));
        return !installed && Files.isWritable(sample) ? file : ownCopy(file);
    }

    /** The counterpart of a sample's file in the user's copy of that sample, which is made if there is none. */
    public Path ownCopy(Path file) throws IOException {
        Path inside = folder.toRealPath().relativize(file.toRealPath());
        String name = inside.getName(0).toString();
        if (!Files.exists(copies.resolve(name))) {
            copy(name, copies.resolve(name));
        }
        Path own = copies.resolve(inside);
        // The user has deleted the file from the copy, or a newer Isobar has added it to the sample.
        if (!Files.exists(own)) {
            copyContent(file, own);
        }
        return own;
    }

    /** Copies a sample into a new folder, atomically. */
    public void copy(String name, Path target) throws IOException {
        if (Files.exists(target)) {
            throw new IOException(target + " exists already. Name another folder.");
        }
        Path source = folder.resolve(name);
        Path parent = Files.createDirectories(target.toAbsolutePath().getParent());
        Path scratch = Files.createTempDirectory(parent, ".isobar-");
        try (Stream<Path> files = Files.walk(source)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                copyContent(file, scratch.resolve(folder.relativize(file)));
            }
            Files.move(scratch.resolve(name), target);
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }

    /** A plain copy of a read-only file would be read-only too. */
    private static void copyContent(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        Files.write(to, Files.readAllBytes(from));
    }
}
