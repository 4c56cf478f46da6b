package dev.isobar.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Store;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeLogTest {
    @TempDir
    Path folder;

    private static Store.Changes writing(String id, byte[] value, String... removed) {
        return new Store.Changes(Map.of(id, value), Set.of(removed));
    }

    private static Map<String, byte[]> load(Path file) throws IOException {
        try (ChangeLog log = ChangeLog.open(file)) {
            return log.load();
        }
    }

    @Test
    void aSaveThatIsCutShortAtAnyByteIsLeftOutWhole() throws IOException {
        Path file = folder.resolve("log");
        long first;
        try (ChangeLog log = ChangeLog.open(file)) {
            log.save(writing("a", new byte[] {1}));
            first = Files.size(file);
            log.save(writing("b", new byte[] {2, 3}, "a"));
        }
        byte[] whole = Files.readAllBytes(file);
        assertThat(load(file)).containsOnlyKeys("b");

        for (int length = (int) first; length < whole.length; length++) {
            Files.write(file, Arrays.copyOf(whole, length));
            try (ChangeLog log = ChangeLog.open(file)) {
                assertThat(log.load()).containsOnlyKeys("a");
                log.save(writing("c", new byte[0]));
            }
            assertThat(load(file)).containsOnlyKeys("a", "c");
        }
    }

    @Test
    void damageIsReportedAndNotReadAsLessState() throws IOException {
        Path file = folder.resolve("log");
        try (ChangeLog log = ChangeLog.open(file)) {
            log.save(writing("a", new byte[] {1}));
        }
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 1] = 2;
        Files.write(file, bytes);

        assertThatThrownBy(() -> load(file)).hasMessageContaining("is damaged at byte 0");
    }

    @Test
    void theFileStaysSmallHoweverOftenKeysChange() throws IOException {
        Path file = folder.resolve("log");
        try (ChangeLog log = ChangeLog.open(file)) {
            log.save(writing("old", new byte[] {9}));
            for (int i = 0; i < 3_000; i++) {
                log.save(writing(
                        "key" + i % 3, ByteBuffer.allocate(10_000).putInt(i).array()));
            }
        }

        assertThat(Files.size(file)).isLessThan(5 << 20);
        assertThat(load(file)).containsOnlyKeys("old", "key0", "key1", "key2");
        assertThat(ByteBuffer.wrap(load(file).get("key2")).getInt()).isEqualTo(2_999);
    }
}
