package dev.isobar.engine.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/**
 * The large values of one {@link ChangeLog}, each in a file that is written once. A file counts only when a committed change
 * refers to it, so what a crash leaves is deleted with the others that nothing refers to.
 */
record ValueFiles(Path folder, boolean synced) {
    static final int SMALLEST = 48 << 10;

    /** What the log holds in place of a value. */
    record Reference(long number, int length, int checksum) {
        static final int BYTES = Long.BYTES + 2 * Integer.BYTES;

        static Reference of(byte[] bytes) {
            ByteBuffer parts = ByteBuffer.wrap(bytes);
            return new Reference(parts.getLong(), parts.getInt(), parts.getInt());
        }

        byte[] bytes() {
            return ByteBuffer.allocate(BYTES)
                    .putLong(number)
                    .putInt(length)
                    .putInt(checksum)
                    .array();
        }

        private String fileName() {
            return Long.toHexString(number);
        }
    }

    Reference write(byte[] value) throws IOException {
        if (!Files.isDirectory(folder)) {
            PrivateFiles.createFolders(folder);
            if (synced) {
                PrivateFiles.sync(requireNonNull(folder.toAbsolutePath().getParent()));
            }
        }
        Reference reference = new Reference(ThreadLocalRandom.current().nextLong(), value.length, checksum(value));
        try (FileChannel file = PrivateFiles.openToWrite(folder.resolve(reference.fileName()))) {
            Channels.newOutputStream(file).write(value);
            if (synced) {
                file.force(false);
            }
        }
        return reference;
    }

    byte[] read(Reference reference) throws IOException {
        Path file = folder.resolve(reference.fileName());
        byte[] value = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
        if (value.length != reference.length || checksum(value) != reference.checksum) {
            throw new IOException("The checkpoint " + file
                    + " is damaged or missing. Restore its folder from a backup, or empty the folder and start clean");
        }
        return value;
    }

    void keepOnly(List<Reference> live) throws IOException {
        if (Files.isDirectory(folder)) {
            Set<String> names = live.stream().map(Reference::fileName).collect(Collectors.toSet());
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
                for (Path file : files) {
                    if (!names.contains(file.getFileName().toString())) {
                        Files.delete(file);
                    }
                }
            }
        }
    }

    void delete() throws IOException {
        keepOnly(List.of());
        Files.deleteIfExists(folder);
    }

    private static int checksum(byte[] value) {
        CRC32 crc = new CRC32();
        crc.update(value);
        return (int) crc.getValue();
    }
}
