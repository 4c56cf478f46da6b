package dev.isobar.engine.store;

import dev.isobar.api.Secrets;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.protocol.ConfigKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Keeps checkpoints in a folder.
 *
 * @param synced whether each change is forced to the device, so that it outlives the machine as well as the process
 */
public record DiskStore(Kind kind, String folder, boolean synced) implements StateStore {
    /** Where the folder's path comes from, which decides whether all workers can be assumed to see it. */
    public enum Kind {
        CONFIGURED,
        SHARED,
        BESIDE_OUTPUT
    }

    /** The folder that the config key {@link ConfigKeys#STATE_DIR} names. On one machine, as in the sandbox, it is made if absent and is not synced. */
    public static DiskStore configured() {
        return new DiskStore(Kind.CONFIGURED, "", false);
    }

    /** A folder that must exist and that all workers see. */
    public static DiskStore in(String folder) {
        return new DiskStore(Kind.SHARED, folder, true);
    }

    /** A folder that is made if absent, for workers on one machine. */
    public static DiskStore besideOutput(String folder) {
        return new DiskStore(Kind.BESIDE_OUTPUT, folder, true);
    }

    /** As {@link #besideOutput}, in the hidden folder that is named after this file. */
    public static DiskStore besideFile(String file) {
        // Split as text and not as a Path, because the workers may run on another operating system.
        int name = Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1;
        return besideOutput(file.substring(0, name) + "." + file.substring(name) + ".isobar-state");
    }

    /** Checks that the folder suits this run, creates it where that is safe, and returns the store to connect to. */
    public StateStore resolve(Map<String, Object> config, boolean severalMachines) throws IOException {
        return switch (kind) {
            case SHARED -> existing(folder);
            case CONFIGURED -> {
                if (!(config.get(ConfigKeys.STATE_DIR) instanceof String named) || named.isBlank()) {
                    throw noFolder();
                }
                yield severalMachines ? existing(named) : made(named);
            }
            case BESIDE_OUTPUT -> {
                if (severalMachines) {
                    throw new IOException(
                            "The workers are on several machines, so they cannot share the checkpoints in " + folder
                                    + ". Set isobar.state.url to a store that all of them reach, or use one worker");
                }
                yield made(folder);
            }
        };
    }

    @Override
    public Connection connect(Secrets secrets) throws IOException {
        if (kind == Kind.CONFIGURED) {
            throw noFolder();
        }
        return new StateFolder(Path.of(folder), synced);
    }

    /** Does not create the folder: that would hide an unmounted share, and give each machine its own state. */
    private static DiskStore existing(String folder) throws IOException {
        if (!Files.isDirectory(Path.of(folder))) {
            throw StateFolder.missing(Path.of(folder));
        }
        return in(folder);
    }

    private DiskStore made(String path) throws IOException {
        try {
            PrivateFiles.createFolders(Path.of(path));
        } catch (IOException e) {
            throw new IOException(
                    "Cannot make the state folder " + path + " (" + e
                            + "). Let the workers' user write there, or set isobar.state.url to another store",
                    e);
        }
        return new DiskStore(Kind.SHARED, path, synced);
    }

    private static IOException noFolder() {
        return new IOException("This topology keeps checkpoints and has no store for them. Set isobar.state.url and"
                + " build it again, or set " + ConfigKeys.STATE_DIR + " to a folder that all workers see");
    }
}
