package dev.isobar.components.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import java.util.List;
import java.util.Map;

/** A message is the {@linkplain ValueText text} of one field. */
public record TextFormat(Field field) implements Format {
    /** For a source: the whole message in a string named {@code text}. */
    public TextFormat() {
        this(Field.of("text", Type.STRING));
    }

    @Override
    public List<Field> fields() {
        return List.of(field);
    }

    @Override
    public String mediaType() {
        return "text/plain; charset=utf-8";
    }

    @Override
    public TextDecoder decoder(Secrets secrets) {
        FieldReader reader = new FieldReader(fields(), Map.of());
        return new TextDecoder(text -> reader.inOrder(List.of(text)));
    }

    @Override
    public Encoder encoder(Secrets secrets) {
        List<String> names = names();
        return row -> {
            Object value = row.get(field.name());
            if (value == null) {
                throw new BadValueException(field.name() + ": there is no value to write");
            }
            WritableValues.check(new Row(names, List.of(value)));
            String text = ValueText.of(value);
            if (text.startsWith(TextDecoder.BYTE_ORDER_MARK)) {
                throw new BadValueException(
                        field.name() + ": the text starts with U+FEFF, which readers drop as a byte order mark");
            }
            return text.getBytes(UTF_8);
        };
    }
}
