package dev.isobar.components.probe.protocol;

/**
 * The splits whose records no later run reads again from a source. A split's id is a hash, and odd; the id of one of these
 * ends in an even tag.
 */
public enum SplitKind {
    /** Its records are dead letters that are being re-driven. */
    REDRIVE(0xD21E),
    /** That of a source with no positions. */
    UNPOSITIONED(0x90E2);

    private static final long TAG_BITS = 0xFFFF;

    private final long tag;

    SplitKind(long tag) {
        this.tag = tag;
    }

    /** The id of a split of this kind. */
    public long split(long hash) {
        return (hash & ~TAG_BITS) | tag;
    }

    public boolean has(long split) {
        return (split & TAG_BITS) == tag;
    }
}
