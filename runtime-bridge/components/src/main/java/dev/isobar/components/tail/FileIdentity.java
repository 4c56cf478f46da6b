package dev.isobar.components.tail;

import java.util.zip.CRC32;

/**
 * Knows a file by how it begins, which outlasts a rename, a copy, compression and a restart.
 *
 * @param modified in microseconds, when the file was last seen. It tells which files came later, even once this one is gone
 * @param key as {@link RotatedFile#key()}. It tells files apart that begin alike
 */
record FileIdentity(int headLength, long headChecksum, long modified, int key) {
    static final int MAX_HEAD = 1_024;

    /** Stands for the first file to hold anything after this time. */
    static FileIdentity firstAfter(long modified) {
        return new FileIdentity(0, 0, modified, 0);
    }

    boolean isKnown() {
        return headLength > 0;
    }

    boolean begins(byte[] head) {
        return head.length >= headLength && checksum(head, headLength) == headChecksum;
    }

    FileIdentity withHead(byte[] head) {
        return head.length <= headLength
                ? this
                : new FileIdentity(head.length, checksum(head, head.length), modified, key);
    }

    /** A compressed file's time may be that of its compression, which can be after a later file's last line. */
    FileIdentity seenAs(RotatedFile file) {
        return new FileIdentity(headLength, headChecksum, file.isCompressed() ? modified : file.modified(), file.key());
    }

    private static long checksum(byte[] head, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(head, 0, length);
        return checksum.getValue();
    }
}
