package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.SideEffects;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

public final class HttpSourceType extends DeclaredType {
    public static final Property PORT = Property.required("port", "Port", Kind.WHOLE_NUMBER, "On the worker's machine.")
            .orElse("8480");
    public static final Property TOKEN =
            Property.required("token", "Token", Kind.SECRET, "A sender must give it as its bearer token.");
    public static final Property LISTEN = Property.required(
                    "listen",
                    "Listen on",
                    Kind.TEXT,
                    "0.0.0.0 takes requests from other machines too. There is no TLS, so put a proxy in front of it on a network that you do not trust.")
            .orElse("127.0.0.1")
            .foldedUnder(FoldTitles.NETWORK);
    public static final Property TIMEOUT = Property.required(
                    "timeout",
                    "Answer within",
                    Kind.DURATION,
                    "A request whose records are not acked by then gets 503 or 504.")
            .orElse("30s")
            .foldedUnder(FoldTitles.NETWORK);
    public static final HttpSourceType TYPE = new HttpSourceType();

    private HttpSourceType() {
        super(
                "http-source",
                "HTTP source",
                Role.SOURCE,
                "fth-download-cloud",
                "Takes messages by POST",
                "Emits each message that is posted to it, or each object of a JSON array or of JSON Lines. It answers once"
                        + " they are all acked or kept as dead letters. A record that fails or times out is replayed until it is acked.",
                SourceFormats.ANY.after(PORT, TOKEN, LISTEN, TIMEOUT));
    }

    @Override
    public Optional<Caveat> caveat(Values values) {
        return Optional.of(
                new Caveat(
                        "A retry can repeat records",
                        "A request that is under way when its worker stops gets no answer, and its sender must send it again."
                                + " The records that had been processed then count twice, unless a sink upserts them by a key."));
    }

    @Override
    public boolean confirmsToSenders() {
        return true;
    }

    @Override
    public Schema output(Schema input, Values values) {
        return SourceFormats.ANY.output(values);
    }

    @Override
    public Scaling scaling() {
        return Scaling.SINGLE;
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        long port = values.whole(PORT).orElseThrow();
        if (port < 1 || port > 65_535) {
            fault.accept(PORT, "A port is from 1 to 65535");
        }
        if (!values.text(LISTEN).matches("[\\w.-]+|\\p{XDigit}*:\\p{XDigit}*:[\\p{XDigit}:.]*")) {
            fault.accept(LISTEN, "Give an IP address or a host name, with no port");
        }
        if (values.duration(TIMEOUT).filter(Duration::isZero).isPresent()) {
            fault.accept(TIMEOUT, "No record can be acked in no time");
        }
        SourceFormats.ANY.check(values, fault);
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create(
                "http.HttpSource",
                code.text(values, LISTEN),
                code.intValue(values, PORT),
                code.text(values, TOKEN),
                code.duration(values.duration(TIMEOUT).orElseThrow()),
                SourceFormats.ANY.code(values, code));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return SourceFormats.ANY.libraries(values);
    }

    @Override
    public SideEffects sideEffects(Values values) {
        return SideEffects.SERVICE;
    }
}
