package dev.isobar.engine.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Store;
import dev.isobar.api.Task;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Utils;

/** Keeps checkpoints on the worker's machine, in Storm's local folder. A new run removes those of the run before. */
public record DiskStore() implements Store {
    @Override
    public Entries open(Task task) throws IOException {
        Path root = Path.of(ConfigUtils.absoluteStormLocalDir(Utils.readStormConfig()), "isobar-state");
        Path folder = Files.createDirectories(root.resolve(task.run()));
        try (Stream<Path> runs = Files.list(root)) {
            for (Path run : runs.toList()) {
                if (!run.equals(folder) && topology(run).equals(topology(folder))) {
                    remove(run);
                }
            }
        }
        // A component's name can have characters that a file's cannot.
        UUID component = UUID.nameUUIDFromBytes(task.component().getBytes(UTF_8));
        return ChangeLog.open(folder.resolve(component + "-" + task.index()));
    }

    /** A run's id is its topology's name, a counter and the time. */
    private static String topology(Path run) {
        return run.getFileName().toString().replaceFirst("-\\d+-\\d+$", "");
    }

    /** Other tasks are at it too, and what is left over does no harm. */
    private static void remove(Path run) {
        for (File file : Objects.requireNonNullElse(run.toFile().listFiles(), new File[0])) {
            file.delete();
        }
        run.toFile().delete();
    }
}
