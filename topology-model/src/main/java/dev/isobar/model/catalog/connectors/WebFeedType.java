package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Connector;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.net.URL;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

public final class WebFeedType extends DeclaredType implements Connector {
    public static final Property URL = Property.required(
            "url",
            "URL",
            Kind.ADDRESS,
            "https:// for server-sent events, or wss:// for a WebSocket. The word off emits nothing, so that a parameter can switch the feed on.");
    public static final Property TOKEN = Property.optional("token", "Token", Kind.SECRET, "Sent as a bearer token.");
    public static final Property KEYWORDS = Property.optional(
            "keywords",
            "Keywords",
            Kind.TEXT,
            "With commas between. A message passes if its text holds one, in any letter case. Empty lets all pass.");
    private static final SourceFormats FORMATS = SourceFormats.textual(
            "posts",
            "New posts from Mastodon or Bluesky's Jetstream, with id, author, text, language and time; or any other feed's messages.");

    private static final Schema POST = Schema.of(
            Field.of("id", Type.STRING),
            Field.of("author", Type.STRING),
            Field.of("text", Type.STRING),
            new Field("language", Type.STRING, true),
            Field.of("time", Type.TIMESTAMP));

    public static final WebFeedType TYPE = new WebFeedType();

    private WebFeedType() {
        super(
                "web-feed",
                "Web feed",
                Role.SOURCE,
                "fth-rss",
                "Follows Mastodon, Bluesky or any feed",
                "Emits each message that has one of the keywords, and connects again when the feed breaks. A message that fails or times out is replayed until it is acked."
                        + " A feed keeps no position, so what was under way when a worker stops, or is sent while it is down, is lost.",
                FORMATS.after(KEYWORDS));
    }

    @Override
    public Optional<Caveat> caveat(Values values) {
        return Optional.of(new Caveat(
                "A crash loses messages",
                "A feed cannot be read again. The messages that are under way when its worker stops are lost, and so are"
                        + " those sent while it is down or being redeployed. To lose none, have them written to Kafka"
                        + " or a Redis stream, and read that."));
    }

    @Override
    public List<Property> connection() {
        return List.of(URL, TOKEN);
    }

    @Override
    public String client(Values values, Code code) {
        return code.create("feed.Feed", code.text(values, URL), code.text(values, TOKEN));
    }

    @Override
    public Schema output(Schema input, Values values) {
        return isPosts(values) ? POST : FORMATS.output(values);
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return FORMATS.libraries(values);
    }

    @Override
    public Scaling scaling() {
        return Scaling.SINGLE;
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        if (!values.text(URL).matches("(?is)off|(https?://|wss?://|\\$\\{secret:).+")) {
            fault.accept(URL, "A feed's URL starts with http, https, ws or wss");
        }
        if (!isPosts(values)) {
            FORMATS.check(values, fault);
        }
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        String keywords = ConnectorCode.words(values, KEYWORDS, code);
        return isPosts(values)
                ? code.builtIn("feed.FeedSource") + ".posts(" + client(values, code) + ", " + keywords + ")"
                : code.create("feed.FeedSource", client(values, code), FORMATS.code(values, code), keywords);
    }

    private static boolean isPosts(Values values) {
        return FORMATS.isDefault(values);
    }
}
