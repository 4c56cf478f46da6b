package dev.isobar.components.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * The first {@code length} bytes of a file.
 *
 * @param name for messages and origins
 */
record FileContent(String name, InputFile file, long length) {
    private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};

    static FileContent whole(String name, InputFile file) {
        return new FileContent(name, file, Long.MAX_VALUE);
    }

    /** Decompressed. */
    InputStream open() throws IOException {
        return unpacked(
                name,
                BoundedInputStream.builder()
                        .setInputStream(file.open())
                        .setMaxCount(length)
                        .get());
    }

    /** The stream itself, or what it holds if it is gzip. */
    static InputStream unpacked(String name, InputStream stored) throws IOException {
        PushbackInputStream in = new PushbackInputStream(stored, GZIP_MAGIC.length) {
            /** GZIPInputStream looks for a further member, as {@code cat a.gz b.gz} gives, only if this is above 0. */
            @Override
            public int available() {
                return 1;
            }
        };
        try {
            byte[] start = in.readNBytes(GZIP_MAGIC.length);
            in.unread(start);
            if (!Arrays.equals(start, GZIP_MAGIC)) {
                return in;
            }
            return new ProxyInputStream(new GZIPInputStream(in, 1 << 16)) {
                @Override
                protected void handleIOException(IOException e) throws IOException {
                    throw explained(name, e);
                }
            };
        } catch (IOException e) {
            in.close();
            throw explained(name, e);
        }
    }

    private static IOException explained(String name, IOException failure) {
        return failure instanceof ZipException || failure instanceof EOFException
                ? new BadFileException(name + " is a gzip file that is damaged or cut off")
                : failure;
    }
}
