package dev.isobar.model.catalog.shape;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.catalog.connectors.SourceFormats;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class ParseType extends TextStepType {
    private static final Property TEXT_OR_BYTES = FIELD.accepting(Type.Kind.STRING, Type.Kind.BYTES);
    private static final SourceFormats FORMATS = SourceFormats.ANY;

    public static final ParseType TYPE = new ParseType();

    private ParseType() {
        super(
                "parse-json",
                "Parse",
                "fth-code",
                "Reads fields from JSON or another format",
                "Passes on each tuple with typed fields from the message in one of its fields, which is a string or"
                        + " bytes. A replayed tuple is parsed again.",
                Stream.concat(FORMATS.after(TEXT_OR_BYTES).stream(), Stream.of(KEEP))
                        .toList());
    }

    @Override
    Property source() {
        return TEXT_OR_BYTES;
    }

    @Override
    Schema added(Values values) {
        return FORMATS.output(values);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        boolean isBinary = FORMATS.chosen(values).isBinary();
        Field field = input.field(values.text(TEXT_OR_BYTES)).orElseThrow();
        if (field.type() != Type.BYTES && (isBinary || field.type() != Type.STRING)) {
            String needed = isBinary ? "bytes" : "a string or bytes";
            fault.accept(TEXT_OR_BYTES, "It needs " + needed + ", and " + field.name() + " is a " + field.type());
        }
        FORMATS.chosen(values)
                .service(values)
                .ifPresent(
                        service -> fault.accept(
                                service,
                                "A step cannot wait for a service that is down. Use a schema file, or give the format to the source"));
        FORMATS.check(values, fault);
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create("text.Parse", textField(input, values, code), FORMATS.code(values, code));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return FORMATS.libraries(values);
    }
}
