package dev.isobar.components.tail;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A listing of a log's non-empty files.
 *
 * @param rotated such as access.log.1, access.log.2.gz and access.log-20240331, oldest first
 */
record LogFolder(Path log, List<RotatedFile> rotated, Optional<RotatedFile> current) {
    private static final Pattern COUNTED = Pattern.compile(".*\\.(\\d{1,3})(\\.\\p{Alpha}\\w*)?");

    /** Compression takes the oldest files first, and not every program keeps their times. */
    private static final Comparator<RotatedFile> BY_AGE = Comparator.comparing(
                    (RotatedFile file) -> !file.isCompressed())
            .thenComparingLong(RotatedFile::modified)
            .thenComparingInt(file -> -count(file))
            .thenComparing(RotatedFile::name);

    static LogFolder of(Path log) throws IOException {
        Path folder = requireNonNull(log.getParent());
        if (!Files.isDirectory(folder)) {
            return new LogFolder(log, List.of(), Optional.empty());
        }
        Pattern names = Pattern.compile(
                "(" + Pattern.quote(String.valueOf(log.getFileName())) + "[-._][-._\\dT]+)(\\.(?:gz|bz2|xz|zst|zip))?");
        List<RotatedFile> rotated = new ArrayList<>();
        try (Stream<Path> siblings = Files.list(folder)) {
            for (Path file : siblings.toList()) {
                Matcher name = names.matcher(String.valueOf(file.getFileName()));
                // While a file is being compressed, both forms are there.
                if (name.matches() && (name.group(2) == null || !Files.exists(folder.resolve(name.group(1))))) {
                    RotatedFile.at(file, Objects.requireNonNullElse(name.group(2), ""))
                            .ifPresent(rotated::add);
                }
            }
        }
        rotated.sort(BY_AGE);
        return new LogFolder(log, rotated, RotatedFile.at(log, ""));
    }

    /** How often logrotate has moved it, where its name says so. */
    private static int count(RotatedFile file) {
        Matcher name = COUNTED.matcher(file.name());
        return name.matches() ? Integer.parseInt(name.group(1)) : 0;
    }

    long lastRotatedWrite() {
        return rotated.stream().mapToLong(RotatedFile::modified).max().orElse(0);
    }

    /** Where the cursor's file is now: in its place, or renamed, copied or compressed. */
    Optional<RotatedFile> find(LogCursor cursor) throws IOException {
        FileIdentity identity = cursor.identity();
        boolean alike = current.isPresent()
                && log.toFile().length() >= cursor.offset()
                && current.get().beginsLike(identity);
        if (alike && current.get().key() == identity.key()) {
            return current;
        }
        return findRotated(identity).or(() -> alike ? current : Optional.empty());
    }

    /** Of the rotated files that begin with the same bytes, the first that is no older than the identity's time. */
    Optional<RotatedFile> findRotated(FileIdentity identity) throws IOException {
        for (RotatedFile file : rotated) {
            if (file.isNoOlderThan(identity.modified()) && file.beginsLike(identity)) {
                return Optional.of(file);
            }
        }
        return Optional.empty();
    }

    boolean anyRotated(List<RotatedFile> files) {
        return files.stream().anyMatch(rotated::contains);
    }

    /** The files after this rotated file. Those older than {@code modified} are leftovers of an earlier set-up, and are skipped. */
    List<RotatedFile> after(RotatedFile file, long modified) {
        return withCurrent(
                rotated.stream().skip(rotated.indexOf(file) + 1L).filter(later -> later.isNoOlderThan(modified)));
    }

    /** The rotated files written after this time, and the current file. */
    List<RotatedFile> after(long modified) {
        return withCurrent(rotated.stream().filter(file -> file.modified() > modified));
    }

    private List<RotatedFile> withCurrent(Stream<RotatedFile> files) {
        return Stream.concat(files, current.stream()).toList();
    }

    /** Whether each name still stands for the same file. A listing is not atomic, and a rotation takes several steps. */
    boolean isUnchanged() throws IOException {
        return names().equals(of(log).names());
    }

    private List<String> names() {
        return withCurrent(rotated.stream()).stream()
                .map(file -> file.name() + " " + file.key())
                .toList();
    }
}
