package dev.isobar.components.redis;

import dev.isobar.api.Task;
import dev.isobar.components.file.WantedFields;
import dev.isobar.components.service.EndlessSource;
import dev.isobar.components.service.Subscription;
import java.time.Duration;
import java.util.List;

/**
 * Reads a stream as a consumer group, each task as one consumer.
 *
 * @param fromBeginning where a group that is new starts
 */
public record RedisStreamSource(RedisKey stream, String group, boolean fromBeginning, WantedFields wanted)
        implements EndlessSource {
    private static final Duration ABANDONED_AFTER = Duration.ofSeconds(60);

    @Override
    public List<String> fields() {
        return wanted.names();
    }

    @Override
    public Positions positions() {
        return Positions.NONE;
    }

    @Override
    public Subscription subscribe(Task task, Start start) {
        return new StreamConsumer(this, task, ABANDONED_AFTER);
    }
}
