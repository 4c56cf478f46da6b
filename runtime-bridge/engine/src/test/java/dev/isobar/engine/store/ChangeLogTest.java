package dev.isobar.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.StateStore.Changes;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeLogTest {
    @TempDir
    Path folder;

    private static Changes writing(String id, byte[] value, String... removed) {
        return new Changes(Map.of(id, value), Set.of(removed));
    }

    @Test
    void aChangeThatIsCutShortAtAnyByteIsLeftOutWhole() throws IOException {
        Path file = folder.resolve("log");
        ChangeLog log = new ChangeLog(file, false);
        log.replace(Optional.empty(), "1", writing("a", new byte[] {1}));
        byte[] before = Files.readAllBytes(file);
        log.replace(Optional.of("1"), "2", writing("b", new byte[] {2, 3}, "a"));
        byte[] after = Files.readAllBytes(file);
        assertThat(log.load()).containsOnlyKeys("b");

        // The order of writing: the changes, the header's spare slot, and last the byte that picks the slot.
        int appended = after.length - before.length;
        for (int written = 0; written < appended + ChangeLogHeader.BYTES; written++) {
            byte[] torn = Arrays.copyOf(after, before.length + Math.min(written, appended));
            System.arraycopy(before, 0, torn, 0, ChangeLogHeader.BYTES);
            System.arraycopy(after, 1, torn, 1, Math.max(0, written - appended));
            Files.write(file, torn);

            assertThat(log.load()).containsOnlyKeys("a");
            assertThat(log.replace(Optional.of("1"), "3", writing("c", new byte[0])))
                    .isTrue();
            assertThat(log.load()).containsOnlyKeys("a", "c");
        }
    }

    @Test
    void aRewriteThatWasCutShortIsIgnored() throws IOException {
        ChangeLog log = new ChangeLog(folder.resolve("log"), true);
        Files.write(folder.resolve("log.next"), new byte[5_000]);

        assertThat(log.version()).isEmpty();
        log.replace(Optional.empty(), "1", Changes.NONE);
        assertThat(log.version()).contains("1");
        assertThat(log.load()).isEmpty();
    }

    @Test
    void damageIsReportedAndNotReadAsLessState() throws IOException {
        Path file = folder.resolve("log");
        ChangeLog log = new ChangeLog(file, false);
        log.replace(Optional.empty(), "1", writing("a", new byte[] {1}));
        byte[] whole = Files.readAllBytes(file);

        for (int at = 0; at < whole.length; at++) {
            boolean inSpareSlot = at > ChangeLogHeader.BYTES / 2 && at < ChangeLogHeader.BYTES;
            if (!inSpareSlot) {
                byte[] bytes = whole.clone();
                bytes[at] ^= 0x41;
                Files.write(file, bytes);
                assertThatThrownBy(log::load).hasMessageContaining(file + " is damaged at byte");
            }
            Files.write(file, Arrays.copyOf(whole, at));
            assertThatThrownBy(log::version).hasMessageContaining(file + " is damaged at byte");
        }
    }

    @Test
    void largeValuesHaveFilesOfTheirOwnWhichGoWithThem() throws IOException {
        ChangeLog log = new ChangeLog(folder.resolve("log"), false);
        log.replace(Optional.empty(), "0", Changes.NONE);
        for (int i = 0; i < 100; i++) {
            byte[] value = ByteBuffer.allocate(1 << 20).putInt(i).array();
            log.replace(Optional.of(String.valueOf(i)), String.valueOf(i + 1), writing("key" + i % 3, value));
        }
        File[] files = folder.resolve("log.values").toFile().listFiles();

        assertThat(files).hasSizeBetween(3, 50);
        assertThat(ByteBuffer.wrap(log.load().get("key0")).getInt()).isEqualTo(99);
        for (File file : files) {
            Files.write(file.toPath(), new byte[1 << 20]);
        }
        assertThatThrownBy(log::load).hasMessageContaining("is damaged or missing");
        assertThat(log.delete()).isTrue();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theFileStaysSmallHoweverOftenKeysChange() throws IOException {
        Path file = folder.resolve("log");
        ChangeLog log = new ChangeLog(file, false);
        log.replace(Optional.empty(), "0", writing("old", new byte[] {9}));
        for (int i = 0; i < 1_000; i++) {
            byte[] value = ByteBuffer.allocate(10_000).putInt(i).array();
            log.replace(Optional.of(String.valueOf(i)), String.valueOf(i + 1), writing("key" + i % 3, value));
        }

        assertThat(Files.size(file)).isLessThan(5 << 20);
        assertThat(log.version()).contains("1000");
        assertThat(log.load()).containsOnlyKeys("old", "key0", "key1", "key2");
        assertThat(ByteBuffer.wrap(log.load().get("key0")).getInt()).isEqualTo(999);
    }
}
