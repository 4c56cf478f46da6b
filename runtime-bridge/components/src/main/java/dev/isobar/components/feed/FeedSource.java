package dev.isobar.components.feed;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.api.Origin;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.MessageDecoder;
import dev.isobar.components.service.Receiver;
import dev.isobar.components.service.Subscription;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a feed, and reconnects when it breaks.
 *
 * @param format null for social posts
 * @param keywords a record's text must contain one of these, in any letter case. An empty list lets all records pass
 */
public record FeedSource(Feed feed, @Nullable Format format, List<String> keywords) implements Source {
    /** A URL value that disables the feed, so that a parameter can switch it on. */
    private static final String OFF = "off";

    public static FeedSource posts(Feed feed, List<String> keywords) {
        return new FeedSource(feed, null, keywords);
    }

    @Override
    public List<String> fields() {
        return format == null ? Post.FIELDS : format.names();
    }

    @Override
    public Positions positions() {
        return Positions.NONE;
    }

    @Override
    public Records open(Task task, Start start) {
        return Receiver.start(new Follower(task.secrets()), task);
    }

    private boolean isWanted(Stream<?> values) {
        return keywords.isEmpty()
                || values.filter(String.class::isInstance)
                        .map(text -> text.toString().toLowerCase(Locale.ROOT))
                        .anyMatch(text ->
                                keywords.stream().anyMatch(word -> text.contains(word.toLowerCase(Locale.ROOT))));
    }

    private final class Follower implements Subscription {
        private final Secrets secrets;
        private final @Nullable MessageDecoder decoder;
        private Feed.@Nullable Events events;
        private String lastId = "";
        private long cursor;
        private long number;

        Follower(Secrets secrets) {
            this.secrets = secrets;
            this.decoder = format == null ? null : new MessageDecoder(format, secrets);
        }

        @Override
        public List<Item> poll() throws IOException, InterruptedException {
            if (feed.url().equals(OFF)) {
                Thread.sleep(200);
                return List.of();
            }
            if (events == null) {
                events = feed.connect(secrets, lastId, cursor == 0 ? "" : "cursor=" + (cursor + 1));
            }
            try {
                Feed.Event event = events.next();
                lastId = event.id();
                Origin origin = new Origin(feed.name(), ++number);
                if (event.data().length > MessageDecoder.MAX_BYTES) {
                    return List.of(MessageDecoder.tooLong(origin, event.data()));
                }
                return decoder == null ? post(origin, event) : record(decoder.decode(origin, event.data()), event);
            } catch (IOException e) {
                throw feed.failure(e);
            }
        }

        private List<Item> record(Item item, Feed.Event event) {
            return isWanted(item instanceof Good good ? good.values().stream() : Stream.of(event.text()))
                    ? List.of(item)
                    : List.of();
        }

        private List<Item> post(Origin origin, Feed.Event event) {
            try {
                Optional<Post> post = Post.in(event);
                post.ifPresent(found -> cursor = found.cursor().orElse(0));
                return post.filter(found -> isWanted(Stream.of(found.text()))).stream()
                        .<Item>map(found -> new Good(origin, found.values()))
                        .toList();
            } catch (BadValueException e) {
                return List.of(new Bad(origin, BadValueException.reason(e), event.text()));
            }
        }

        @Override
        public void close() throws IOException {
            Feed.Events open = events;
            try (open) {
                events = null;
            }
        }
    }
}
