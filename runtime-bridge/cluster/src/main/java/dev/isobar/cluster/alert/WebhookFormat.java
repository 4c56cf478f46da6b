package dev.isobar.cluster.alert;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The body that a webhook takes. A service is known by the path of its address, which is the same in all its regions
 * and clouds.
 */
enum WebhookFormat {
    /** Microsoft Teams Workflows, which posts the Adaptive Cards that are attached. */
    TEAMS(".*/workflows/[^/]+/triggers/manual/paths/invoke"),
    /** It refuses a body with a field that it does not know. */
    GOOGLE_CHAT("/v1/spaces/[^/]+/messages"),
    DISCORD("/api(/v\\d+)?/webhooks/\\d{17,20}/[\\w-]+"),
    /** The Events API v2. The address carries the routing key, so that one secret holds all. */
    PAGERDUTY("/v2/enqueue"),
    /** Isobar's own fields. Slack and its like show {@code text}, and ignore the rest. */
    PLAIN(".*");

    private static final int DISCORD_LENGTH = 2_000;
    private static final int PAGERDUTY_LENGTH = 1_024;
    /** Well within the 28 KB of Teams and the 32 KB of Google Chat. */
    private static final int USUAL_LENGTH = 4_000;

    private static final Pattern ROUTING_KEY = Pattern.compile("routing_key=(\\w+)");

    private final String path;

    WebhookFormat(String path) {
        this.path = path;
    }

    static WebhookFormat of(URI address) {
        return Stream.of(values())
                .filter(format -> address.getRawPath().matches(format.path + "/?"))
                .findFirst()
                .orElseThrow();
    }

    /** Throws {@link IllegalArgumentException} with a sentence that does not repeat the address. */
    void check(URI address) {
        if (this == PAGERDUTY) {
            String unused = routingKey(address);
        }
    }

    /** Where to post. */
    URI target(URI address) {
        return this == PAGERDUTY ? address.resolve(address.getRawPath()) : address;
    }

    /** What to post, in order. A test leaves no incident open in PagerDuty. */
    List<String> bodies(URI address, Notice notice) {
        Stream<ObjectNode> bodies = switch (this) {
            case TEAMS -> Stream.of(teams(notice));
            // It shows entities as they are typed, and takes <users/all> for a mention.
            case GOOGLE_CHAT ->
                Stream.of(object().put(
                                "text",
                                cut(notice.text(), USUAL_LENGTH)
                                        .replace('<', '‹')
                                        .replace('>', '›')));
            case DISCORD -> Stream.of(discord(notice));
            case PAGERDUTY ->
                switch (notice.state()) {
                    case FIRING -> Stream.of(trigger(address, notice));
                    case RECOVERED -> Stream.of(event("resolve", address, notice));
                    case TEST -> Stream.of(trigger(address, notice), event("resolve", address, notice));
                };
            case PLAIN -> Stream.of(plain(notice));
        };
        return bodies.map(ObjectNode::toString).toList();
    }

    private static ObjectNode plain(Notice notice) {
        Rule rule = notice.rule();
        ObjectNode json = object().put("text", Markup.escape(cut(notice.text(), USUAL_LENGTH)))
                .put("state", notice.state().name().toLowerCase(Locale.ROOT))
                .put("kind", notice.incident().kind().name().toLowerCase(Locale.ROOT))
                .put("at", notice.at().toString())
                .put("rule", rule.id())
                .put("cluster", rule.scope().cluster())
                .put("topology", notice.incident().scope().topology().orElse(null))
                .put("component", notice.component().orElse(null))
                .put("measure", rule.metric().key())
                .put("threshold", rule.threshold())
                .putNull("value");
        notice.value().ifPresent(value -> json.put("value", value));
        return json;
    }

    /** The plain fields stay, for the flows at such addresses that read them. A TextRun, unlike a TextBlock, has no Markdown. */
    private static ObjectNode teams(Notice notice) {
        ObjectNode json = plain(notice).put("type", "message");
        ArrayNode blocks = json.putArray("attachments")
                .addObject()
                .put("contentType", "application/vnd.microsoft.card.adaptive")
                .putNull("contentUrl")
                .putObject("content")
                .put("$schema", "http://adaptivecards.io/schemas/adaptive-card.json")
                .put("type", "AdaptiveCard")
                .put("version", "1.2")
                .putArray("body");
        paragraph(blocks, notice.title()).put("weight", "bolder");
        paragraph(blocks, notice.body());
        return json;
    }

    private static ObjectNode paragraph(ArrayNode blocks, String text) {
        return blocks.addObject()
                .put("type", "RichTextBlock")
                .putArray("inlines")
                .addObject()
                .put("type", "TextRun")
                .put("text", cut(text, USUAL_LENGTH));
    }

    private static ObjectNode discord(Notice notice) {
        ObjectNode json =
                object().put("content", cut(notice.text().replaceAll("[\\\\*_~`|<>\\[\\]]", "\\\\$0"), DISCORD_LENGTH));
        json.putObject("allowed_mentions").putArray("parse");
        return json;
    }

    private static ObjectNode trigger(URI address, Notice notice) {
        ObjectNode json = event("trigger", address, notice).put("client", "Isobar");
        ObjectNode payload = json.putObject("payload")
                .put("summary", cut(notice.text(), PAGERDUTY_LENGTH))
                .put("source", notice.incident().scope().title())
                .put("severity", notice.state() == Notice.State.TEST ? "info" : "error")
                .put("timestamp", notice.at().toString())
                .put("group", notice.rule().scope().cluster())
                .put("class", notice.rule().metric().key());
        notice.component().ifPresent(component -> payload.put("component", component));
        return json;
    }

    private static ObjectNode event(String action, URI address, Notice notice) {
        return object().put("routing_key", routingKey(address))
                .put("event_action", action)
                .put("dedup_key", notice.incident().key());
    }

    private static String routingKey(URI address) {
        Matcher key = ROUTING_KEY.matcher(String.valueOf(address.getRawQuery()));
        if (!key.matches()) {
            throw new IllegalArgumentException(
                    "PagerDuty's address must end in its integration key, as in https://events.pagerduty.com/v2/enqueue?routing_key=KEY.");
        }
        return key.group(1);
    }

    private static String cut(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        return text.substring(0, Character.isHighSurrogate(text.charAt(length - 2)) ? length - 2 : length - 1) + "…";
    }

    private static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }
}
