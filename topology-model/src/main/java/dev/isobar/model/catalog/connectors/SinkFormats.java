package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The formats that a sink offers. Its declaration lists {@link #properties} among its own, and passes on the questions
 * about checks, code and libraries.
 */
public final class SinkFormats {
    /** Every format, with JSON as the default. */
    public static final SinkFormats ANY = new SinkFormats(FormatTypes.ALL);

    private final List<FormatType> formats;
    private final List<Property> properties;

    private SinkFormats(List<FormatType> formats) {
        this.formats = formats;
        this.properties = FormatTypes.properties(
                formats.stream().map(FormatType::id).toList(),
                "How each tuple is written as a message. With text, the message is one field.",
                formats,
                FormatType::writingProperties);
    }

    /** The property {@code format}. */
    public Property choice() {
        return properties.get(0);
    }

    /** The choice, and then the properties of each format. */
    public List<Property> properties() {
        return properties;
    }

    /** These properties, and then {@link #properties}. */
    public List<Property> after(Property... own) {
        return Stream.concat(Stream.of(own), properties.stream()).toList();
    }

    /**
     * For a sink whose drawings may name the field {@code text} and no format. It lists {@link #choice} as inferable,
     * and infers this.
     */
    public Map<Property, Value> infer(Values values) {
        return values.isSet(TextFormatType.FIELD) ? Map.of(choice(), new Value.Text("text")) : Map.of();
    }

    public FormatType chosen(Values values) {
        return FormatTypes.chosen(formats, choice(), values);
    }

    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        chosen(values).checkWriting(input, values, fault);
    }

    /** A Java expression that makes the {@code Format}. */
    public String code(Schema input, Values values, Code code) {
        return chosen(values).writingCode(input, values, code);
    }

    public List<MavenArtifact> libraries(Values values) {
        return chosen(values).libraries(values);
    }
}
