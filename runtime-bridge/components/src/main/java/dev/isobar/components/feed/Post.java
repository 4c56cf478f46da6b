package dev.isobar.components.feed;

import dev.isobar.api.BadValueException;
import dev.isobar.components.format.Message;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A new post, from Mastodon's streaming API or Bluesky's Jetstream. */
record Post(String id, String author, String text, @Nullable String language, Instant time) {
    static final List<String> FIELDS = List.of("id", "author", "text", "language", "time");

    private static final Pattern BREAK = Pattern.compile("<br ?/?>|</p>");
    private static final Pattern TAG = Pattern.compile("<[^<>]*>");
    private static final Pattern ENTITY = Pattern.compile("&(amp|lt|gt|quot|apos|nbsp|#\\d{1,6});");
    private static final Map<String, String> NAMED_ENTITIES =
            Map.of("amp", "&", "lt", "<", "gt", ">", "quot", "\"", "apos", "'", "nbsp", " ");
    private static final Pattern FIRST_STRING = Pattern.compile("\"([\\w-]+)\"");

    /** Empty for the feeds' other events, such as likes, boosts, edits and deletions. */
    static Optional<Post> in(Feed.Event event) throws BadValueException {
        if (!event.name().isEmpty()) {
            return event.name().equals("update") ? mastodon(Message.ofJson(event.text()), "") : Optional.empty();
        }
        Message message = Message.ofJson(event.text());
        if (message.text("event").isPresent()) {
            return is(message, "event", "update") ? mastodon(message, "payload.") : Optional.empty();
        }
        if (message.text("did").isPresent()) {
            return is(message, "commit.operation", "create") && is(message, "commit.collection", "app.bsky.feed.post")
                    ? Optional.of(bluesky(message))
                    : Optional.empty();
        }
        throw new BadValueException("it is neither Mastodon's nor Bluesky's. Read the feed as JSON");
    }

    /** Jetstream's cursor, in microseconds, which a post from Mastodon does not have. */
    OptionalLong cursor() {
        return id.startsWith("at://")
                ? OptionalLong.of(ChronoUnit.MICROS.between(Instant.EPOCH, time))
                : OptionalLong.empty();
    }

    List<@Nullable Object> values() {
        return new ArrayList<>(Arrays.asList(id, author, text, language, time));
    }

    private static Optional<Post> mastodon(Message status, String at) throws BadValueException {
        if (status.text(at + "reblog").isPresent()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Post(
                    need(status, at + "id"),
                    need(status, at + "account.acct"),
                    plain(need(status, at + "content")),
                    status.text(at + "language").orElse(null),
                    Instant.parse(need(status, at + "created_at"))));
        } catch (DateTimeException e) {
            throw new BadValueException("its created_at is not a time");
        }
    }

    /** The time is the server's, since the post's own is whatever its author claims. */
    private static Post bluesky(Message event) throws BadValueException {
        String author = need(event, "did");
        String micros = need(event, "time_us");
        if (!micros.matches("\\d{1,16}")) {
            throw new BadValueException("its time_us is not a time");
        }
        Matcher language =
                FIRST_STRING.matcher(event.text("commit.record.langs").orElse(""));
        return new Post(
                "at://" + author + "/app.bsky.feed.post/" + need(event, "commit.rkey"),
                author,
                event.text("commit.record.text").orElse(""),
                language.find() ? language.group(1) : null,
                Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS));
    }

    /** Mastodon has sanitized the HTML, so tags and a few entities are all that it holds. */
    private static String plain(String html) {
        String text = TAG.matcher(BREAK.matcher(html).replaceAll("\n")).replaceAll("");
        return ENTITY.matcher(text)
                .replaceAll(entity -> Matcher.quoteReplacement(character(entity.group(1))))
                .strip();
    }

    private static String character(String entity) {
        String named = NAMED_ENTITIES.get(entity);
        return named != null ? named : Character.toString(Integer.parseInt(entity.substring(1)));
    }

    private static boolean is(Message message, String title, String value) {
        return message.text(title).equals(Optional.of(value));
    }

    private static String need(Message message, String title) throws BadValueException {
        return message.text(title).orElseThrow(() -> new BadValueException("the post has no " + title));
    }
}
