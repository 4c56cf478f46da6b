package dev.isobar.cluster.logs;

/** Some bytes of a log, to be trimmed to whole lines. */
final class ByteRange {
    private final LogFile file;
    private final byte[] bytes;
    private final long base;
    private final int lead;
    private final long size;

    /**
     * The bytes start at {@code base}. If {@code lead} is 1, the first byte is there only to show whether the second
     * starts a line.
     */
    ByteRange(LogFile file, byte[] bytes, long base, int lead, long size) {
        this.file = file;
        this.bytes = bytes;
        this.base = base;
        this.lead = lead;
        this.size = size;
    }

    boolean startsInsideLine() {
        return lead > 0 && bytes[0] != '\n';
    }

    LogPage page(boolean keepStart, boolean keepEnd, int maxBytes) {
        int first = startsInsideLine() && !keepStart ? LineSplitter.nextBreak(bytes, 0, bytes.length) + 1 : lead;
        int last = keepEnd ? bytes.length : LineSplitter.lastBreak(bytes) + 1;
        if (first < lead || first >= last) {
            // No whole line. In a full page, that is a line too long for it; otherwise one that is being written.
            boolean full = bytes.length - lead >= maxBytes;
            first = full ? lead : Math.max(first, lead);
            last = full ? bytes.length : first;
        }
        return new LogPage(file, base + first, base + last, size, LineSplitter.split(bytes, first, last, base));
    }
}
