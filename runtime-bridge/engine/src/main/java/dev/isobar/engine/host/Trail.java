package dev.isobar.engine.host;

import org.jspecify.annotations.Nullable;

/** Where a row came from, on its way through a task. Its stamp is worked out only if it is sent on. */
final class Trail {
    private final String origin;
    private final int sender;
    private final @Nullable Trail parent;
    private final long step;
    private final int index;
    private boolean read;
    private @Nullable Stamp stamp;

    /** Takes the origin as it entered the task, perhaps with the stamp of then. */
    Trail(String origin, int sender) {
        this(origin, sender, null, 0, 0);
    }

    private Trail(String origin, int sender, @Nullable Trail parent, long step, int index) {
        this.origin = origin;
        this.sender = sender;
        this.parent = parent;
        this.step = step;
        this.index = index;
    }

    String origin() {
        return origin;
    }

    /** That of the {@code index}th row that a step made of this one. */
    Trail child(long step, int index) {
        return new Trail(origin, sender, this, step, index);
    }

    /** 0 where it has no stamp. */
    int lane() {
        Stamp own = stamp();
        return own == null ? 0 : own.lane();
    }

    /** The last field of a tuple that this task sends. */
    String sentBy(int task, StringBuilder buffer) {
        Stamp own = stamp();
        return own == null ? Stamp.strip(origin) : own.on(buffer, origin, task);
    }

    private @Nullable Stamp stamp() {
        if (!read) {
            read = true;
            if (parent == null) {
                stamp = Stamp.in(origin, sender).orElse(null);
            } else {
                Stamp before = parent.stamp();
                stamp = before == null ? null : before.child(step, index);
            }
        }
        return stamp;
    }
}
