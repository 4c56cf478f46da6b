package dev.isobar.model.catalog.connectors;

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
import java.util.function.BiConsumer;

public final class WebhookType extends DeclaredType implements Connector {
    public static final Property URL =
            Property.required("url", "URL", Kind.ADDRESS, "Write ${secret:name} for any part of it that is secret.");
    public static final Property TOKEN = Property.optional("token", "Token", Kind.SECRET, "Sent as a bearer token.");

    public static final WebhookType TYPE = new WebhookType();

    private WebhookType() {
        super(
                "webhook",
                "Webhook",
                Role.SINK,
                "fth-send",
                "Posts each tuple to a URL",
                "Posts each tuple as a message, and acks it on a status of 2xx. On 400, 409, 413 or 422 the tuple is rejected, as it is if it keeps getting 500 while another is taken. Otherwise it is posted again until it is taken."
                        + " After a failure a tuple may be posted again, with the same Idempotency-Key header, by which the receiver can drop it.",
                SinkFormats.ANY.properties());
    }

    @Override
    public List<Property> connection() {
        return List.of(URL, TOKEN);
    }

    @Override
    public String client(Values values, Code code) {
        return code.create("webhook.Webhook", code.text(values, URL), code.text(values, TOKEN));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        if (!values.text(URL).matches("(?is)(https?://|\\$\\{secret:).+")) {
            fault.accept(URL, "A webhook's URL starts with http or https");
        }
        SinkFormats.ANY.check(input, values, fault);
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create("webhook.WebhookSink", client(values, code), SinkFormats.ANY.code(input, values, code));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return SinkFormats.ANY.libraries(values);
    }
}
