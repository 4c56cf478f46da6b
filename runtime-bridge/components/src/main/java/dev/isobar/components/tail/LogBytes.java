package dev.isobar.components.tail;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.zip.ZipException;

/** The bytes of an open log file, plain or gzipped. */
interface LogBytes extends Closeable {
    static LogBytes of(RotatedFile file) throws IOException {
        return file.isCompressed() ? new Gzipped(file) : new Plain(FileChannel.open(file.path()));
    }

    /** The file's current first bytes. */
    byte[] head() throws IOException;

    /** Returns the number of bytes read, which is 0 at the end. The offset must never decrease. */
    int read(byte[] into, long offset) throws IOException;

    /** Whether it has become shorter since it was opened. */
    boolean wasCut() throws IOException;

    /** A file that may still be written. */
    final class Plain implements LogBytes {
        private final FileChannel channel;
        private long longest;

        private Plain(FileChannel channel) {
            this.channel = channel;
        }

        @Override
        public byte[] head() throws IOException {
            ByteBuffer head = ByteBuffer.allocate(FileIdentity.MAX_HEAD);
            channel.read(head, 0);
            return Arrays.copyOf(head.array(), head.position());
        }

        @Override
        public int read(byte[] into, long offset) throws IOException {
            int size = Math.max(0, channel.read(ByteBuffer.wrap(into), offset));
            longest = Math.max(longest, size > 0 ? offset + size : Math.min(offset, channel.size()));
            return size;
        }

        @Override
        public boolean wasCut() throws IOException {
            return channel.size() < longest;
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    /** A file that is finished. */
    final class Gzipped implements LogBytes {
        private final RotatedFile file;
        private final byte[] head;
        private final InputStream in;
        private long position;

        private Gzipped(RotatedFile file) throws IOException {
            this.file = file;
            try (InputStream start = file.content()) {
                head = start.readNBytes(FileIdentity.MAX_HEAD);
            } catch (ZipException | EOFException e) {
                throw damaged(file, e);
            }
            in = file.content();
        }

        @Override
        public byte[] head() {
            return head;
        }

        @Override
        public int read(byte[] into, long offset) throws IOException {
            try {
                for (long skipped = 1; position < offset && skipped > 0; position += skipped) {
                    skipped = in.skip(offset - position);
                }
                int size = in.readNBytes(into, 0, into.length);
                position += size;
                return size;
            } catch (ZipException | EOFException e) {
                throw damaged(file, e);
            }
        }

        private static IOException damaged(RotatedFile file, IOException cause) {
            return new IOException(
                    file.path() + " is damaged: " + cause.getMessage()
                            + ". Mend it, or move it away to go on without it",
                    cause);
        }

        @Override
        public boolean wasCut() {
            return false;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
