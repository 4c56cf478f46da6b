package dev.isobar.components.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** Looks for new files, and takes each once it has stopped changing. */
final class FolderWatch {
    private static final long EVERY_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long UNCHANGED_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long POSTPONED_NANOS = TimeUnit.SECONDS.toNanos(8);

    /**
     * What one look found.
     *
     * @param ready new files that have stopped changing
     * @param changed files that were written to after they had been taken. Each is named once
     */
    record Listing(Set<String> present, List<String> ready, List<String> changed) {}

    private record Version(String text, long sinceNanos) {}

    private final LongSupplier nanos;
    private final Map<String, Version> versions = new HashMap<>();
    private final Set<String> reported = new HashSet<>();
    private final Set<String> postponed = new HashSet<>();
    private long lookedAt;

    FolderWatch(LongSupplier nanos) {
        this.nanos = nanos;
        this.lookedAt = nanos.getAsLong() - EVERY_NANOS;
    }

    /** Whether it is time for another look. It is true once in each interval. */
    boolean isDue() {
        boolean due = nanos.getAsLong() - lookedAt >= EVERY_NANOS;
        lookedAt = due ? nanos.getAsLong() : lookedAt;
        return due;
    }

    /** Offers a file again after a pause, and returns whether this is the first time that it had to. */
    boolean postpone(String name) {
        versions.computeIfPresent(
                name, (same, version) -> new Version(version.text(), nanos.getAsLong() + POSTPONED_NANOS));
        return postponed.add(name);
    }

    Listing look(FileSet files, FilePlan plan) throws IOException {
        List<String> names = files.names();
        Listing listing = new Listing(Set.copyOf(names), new ArrayList<>(), new ArrayList<>());
        Map<String, Fingerprint> taken =
                plan.all().collect(Collectors.toMap(FilePlan.Entry::name, FilePlan.Entry::fingerprint));
        versions.keySet().retainAll(listing.present());
        reported.retainAll(listing.present());
        postponed.retainAll(listing.present());
        long now = nanos.getAsLong();
        for (String name : names) {
            InputFile file = files.file(name);
            long length = Path.of(file.location()).toFile().length();
            String version = file.version();
            Version before = versions.get(name);
            boolean same = before != null && before.text().equals(version);
            if (!same) {
                versions.put(name, new Version(version, now));
            }
            Fingerprint read = taken.get(name);
            if (version.isEmpty()) {
                continue;
            }
            if (read != null) {
                if ((length != read.length() || (before != null && !same)) && reported.add(name)) {
                    listing.changed().add(name);
                }
            } else if (before != null && same && length > 0 && now - before.sinceNanos() >= UNCHANGED_NANOS) {
                listing.ready().add(name);
            }
        }
        return listing;
    }
}
