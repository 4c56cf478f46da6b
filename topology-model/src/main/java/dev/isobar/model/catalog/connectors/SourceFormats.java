package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The formats that a source or parser offers. Its declaration lists {@link #properties} among its own, and passes on
 * the questions about output, checks, code and libraries.
 */
public final class SourceFormats {
    private static final String HELP =
            "How each message is written. With text, all of it goes into one field named text.";

    /** Every format, with JSON as the default. */
    public static final SourceFormats ANY = new SourceFormats(FormatTypes.ALL, "json", HELP);

    private final List<FormatType> formats;
    private final List<Property> properties;

    private SourceFormats(List<FormatType> formats, String first, String help) {
        this(
                formats,
                FormatTypes.properties(
                        Stream.concat(Stream.of(first), formats.stream().map(FormatType::id))
                                .distinct()
                                .toList(),
                        help,
                        formats,
                        FormatType::readingProperties));
    }

    private SourceFormats(List<FormatType> formats, List<Property> properties) {
        this.formats = formats;
        this.properties = properties;
    }

    /**
     * For a service that has named values of its own, which the default choice, {@code fields}, reads as JSON's keys are
     * read.
     *
     * @param withAnyFormat further properties, for all choices but the default
     */
    static SourceFormats besideFields(Predicate<FormatType> offered, String help, Property... withAnyFormat) {
        List<FormatType> formats = FormatTypes.ALL.stream().filter(offered).toList();
        List<Property> properties = new ArrayList<>(FormatTypes.properties(
                Stream.concat(Stream.of("fields"), formats.stream().map(FormatType::id))
                        .toList(),
                help,
                formats,
                format -> Stream.concat(Stream.of(withAnyFormat), format.readingProperties().stream())
                        .toList()));
        properties.set(
                0,
                properties
                        .get(0)
                        .revealing(
                                "fields",
                                List.of(FieldSelection.FIELDS, FieldSelection.SOURCES, FieldReading.SPELLINGS)));
        return new SourceFormats(formats, List.copyOf(properties));
    }

    /**
     * The formats that fit on a line or in a string.
     *
     * @param first the default. It may be a choice that is no format, which the declaration then handles itself
     */
    static SourceFormats textual(String first, String help) {
        return new SourceFormats(
                FormatTypes.ALL.stream().filter(format -> !format.isBinary()).toList(), first, help);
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

    /** Whether the choice is the first one, which may be no format. */
    boolean isDefault(Values values) {
        return values.isDefault(choice());
    }

    public FormatType chosen(Values values) {
        return FormatTypes.chosen(formats, choice(), values);
    }

    public Schema output(Values values) {
        return chosen(values).fields(values);
    }

    public void check(Values values, BiConsumer<Property, String> fault) {
        chosen(values).checkReading(values, fault);
    }

    /** A Java expression that makes the {@code Format}. */
    public String code(Values values, Code code) {
        return chosen(values).readingCode(values, code);
    }

    public List<MavenArtifact> libraries(Values values) {
        return chosen(values).libraries(values);
    }
}
