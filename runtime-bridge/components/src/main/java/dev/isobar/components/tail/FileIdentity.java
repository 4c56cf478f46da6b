package dev.isobar.components.tail;

import java.util.zip.CRC32;

/**
 * Identifies a file by its first bytes, which survive a rename, a copy, compression and a restart.
 *
 * @param modified the file's modification time when last seen, in microseconds. It tells which files are newer, even after
 *     this file is gone
 * @param key as {@link RotatedFile#key()}. It tells apart files that begin with the same bytes
 */
record FileIdentity(int headLength, long headChecksum, long modified, int key) {
    static final int MAX_HEAD = 1_024;

    /** A placeholder for the first non-empty file that is written after this time. */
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

    /** Ignores a compressed file's time, which may be that of its compression and so later than a newer file's. */
    FileIdentity seenAs(RotatedFile file) {
        return new FileIdentity(headLength, headChecksum, file.isCompressed() ? modified : file.modified(), file.key());
    }

    private static long checksum(byte[] head, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(head, 0, length);
        return checksum.getValue();
    }
}
