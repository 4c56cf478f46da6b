package dev.isobar.cluster.profile;

import dev.isobar.cluster.failure.ClusterException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Profiles in a folder, as one {@code NAME.yaml} each, so that a damaged file or a concurrent write affects only one
 * profile.
 */
public final class ProfileStore {
    private static final String EXTENSION = ".yaml";

    private final Path folder;

    /** The folder is made at the first save. */
    public ProfileStore(Path folder) {
        this.folder = folder;
    }

    /** Sorted. */
    public List<String> names() throws ClusterException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith(EXTENSION))
                    .map(file -> file.substring(0, file.length() - EXTENSION.length()))
                    .filter(ClusterProfile::isName)
                    .sorted(String.CASE_INSENSITIVE_ORDER)
                    .toList();
        } catch (IOException e) {
            throw ClusterException.cannot("list the clusters in " + folder, e);
        }
    }

    public ClusterProfile load(String name) throws ClusterException {
        Path file = existing(name);
        checkVersion(file);
        try {
            return YamlFiles.read(file, ProfileFile.class).toProfile(name, folder);
        } catch (IllegalArgumentException e) {
            throw new ClusterException(file + ": " + e.getMessage(), e);
        }
    }

    /** Adds the profile, or replaces the one of that name. A crash leaves the old file or the new, never a part. */
    public void save(ClusterProfile profile) throws ClusterException {
        String name = profile.name();
        if (!names().contains(name)) {
            checkFree(name);
        }
        Path file = folder.resolve(name + EXTENSION);
        if (Files.exists(file)) {
            checkVersion(file);
        }
        YamlFiles.save(file, ProfileFile.of(profile));
    }

    /** Refuses a name that is taken, or that differs from a taken one only in case, hyphens or underscores. */
    public void checkFree(String name) throws ClusterException {
        for (String other : names()) {
            // Two such names would share their secrets' variables and, on some systems, their file.
            if (ProfileSecret.UI.variable(other).equals(ProfileSecret.UI.variable(name))) {
                throw new ClusterException(
                        other.equals(name)
                                ? "There is a cluster named \"%s\" already.".formatted(name)
                                : "The name \"%s\" is too like that of the cluster \"%s\".".formatted(name, other));
            }
        }
    }

    /** Removes the profile and its secrets, which a later profile of that name must not inherit. */
    public void remove(String name, ProfileSecrets secrets) throws ClusterException {
        Path file = existing(name);
        secrets.forget(name);
        try {
            Files.delete(file);
        } catch (IOException e) {
            throw ClusterException.cannot("delete " + file, e);
        }
    }

    private Path existing(String name) throws ClusterException {
        List<String> names = names();
        if (!names.contains(name)) {
            throw new ClusterException("There is no cluster named \"%s\". %s"
                    .formatted(
                            name,
                            names.isEmpty()
                                    ? "None has been added yet."
                                    : "There are: " + String.join(", ", names) + "."));
        }
        return folder.resolve(name + EXTENSION);
    }

    private static void checkVersion(Path file) throws ClusterException {
        YamlFiles.checkVersion(file, ProfileFile.VERSION, "a cluster's profile", "it");
    }
}
