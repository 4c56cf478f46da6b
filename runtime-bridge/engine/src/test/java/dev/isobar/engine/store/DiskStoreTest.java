package dev.isobar.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Secrets;
import dev.isobar.api.StateStore;
import dev.isobar.api.StateStore.Changes;
import dev.isobar.components.probe.protocol.ConfigKeys;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Behaviour that only a folder has. The contract of all stores is tested in the components' StoresTest. */
class DiskStoreTest {
    @TempDir
    Path folder;

    @Test
    void aFolderThatNotAllWorkersSeeIsRefused() {
        String absent = folder.resolve("absent").toString();

        assertThatThrownBy(() -> DiskStore.configured().resolve(Map.of(), false))
                .hasMessageContaining("has no store");
        assertThatThrownBy(() -> DiskStore.configured().resolve(Map.of(ConfigKeys.STATE_DIR, absent), true))
                .hasMessageContaining(absent + " does not exist");
        assertThatThrownBy(() -> DiskStore.in(absent).resolve(Map.of(), false))
                .hasMessageContaining(absent + " does not exist");
        assertThatThrownBy(() -> DiskStore.in(absent).connect(Secrets.NONE).version("p"))
                .hasMessageContaining(absent + " does not exist");
        assertThatThrownBy(() -> DiskStore.besideOutput(absent).resolve(Map.of(), true))
                .hasMessageContaining("several machines");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void filesArePrivateAndTheirNamesSuitAnyFileSystem() throws IOException {
        Path state = folder.resolve("out/state");
        StateStore store = DiskStore.configured().resolve(Map.of(ConfigKeys.STATE_DIR, state.toString()), false);
        try (StateStore.Connection connection = store.connect(Secrets.NONE)) {
            for (String name : List.of("..", "con.1", "Card", "card", "x".repeat(400))) {
                connection.replace(name, Optional.empty(), "1", Changes.NONE);
            }
        }

        try (Stream<Path> files = Files.walk(state)) {
            for (Path file : files.toList()) {
                assertThat(file.getFileName().toString()).matches("[a-z0-9_-]{1,130}(\\.state)?");
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .endsWith("------");
            }
        }
    }

    @Test
    void processesThatRaceAndAreKilledLoseNoChange() throws Exception {
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Counter.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (StateStore.Connection store = DiskStore.in(folder.toString()).connect(Secrets.NONE);
                BufferedReader wins = other.inputReader(UTF_8)) {
            Set<Integer> won = new HashSet<>();
            for (int i = 0; i < 300; i++) {
                assertThat(won.add(Integer.valueOf(wins.readLine()))).isTrue();
                assertThat(won.add(Counter.increment(store, "here"))).isTrue();
            }
            other.destroyForcibly().waitFor();

            int last = Counter.increment(store, "here");
            assertThat(store.load("p").keySet())
                    .isEqualTo(Set.copyOf(IntStream.rangeClosed(1, last)
                            .mapToObj(String::valueOf)
                            .toList()));
        } finally {
            other.destroyForcibly();
        }
    }

    /** Adds an entry for each number that it counts to. */
    static final class Counter {
        private Counter() {}

        public static void main(String[] arguments) throws IOException {
            StateStore.Connection store = DiskStore.in(arguments[0]).connect(Secrets.NONE);
            while (!System.out.checkError()) {
                System.out.println(increment(store, "there"));
            }
        }

        static int increment(StateStore.Connection store, String who) throws IOException {
            while (true) {
                Optional<String> version = store.version("p");
                int next = 1 + Integer.parseInt(version.orElse("0").split(" ", 2)[0]);
                Changes changes = new Changes(Map.of(String.valueOf(next), new byte[1_000]), Set.of());
                if (store.replace("p", version, next + " " + who, changes)) {
                    return next;
                }
            }
        }
    }
}
