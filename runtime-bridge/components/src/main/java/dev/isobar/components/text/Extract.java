package dev.isobar.components.text;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.components.format.Message;
import dev.isobar.components.format.WantedFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** Reads typed fields from the groups of a regular expression's first match, the first field from the first group. */
public record Extract(TextField text, Regex regex, WantedFields wanted, boolean dropsUnmatched) implements Step {
    @Override
    public List<String> fields() {
        return text.fields(wanted.names());
    }

    @Override
    public void apply(Row row, Output out) throws BadValueException {
        Matcher match = regex.match(
                        text.in(row), matcher -> Optional.of(matcher).filter(Matcher::find))
                .orElse(null);
        if (match != null) {
            Map<String, @Nullable String> groups = new LinkedHashMap<>();
            for (String name : wanted.names()) {
                groups.put(name, match.group(groups.size() + 1));
            }
            out.emit(text.values(row, wanted.in(Message.ofTexts(groups))));
        } else if (!dropsUnmatched) {
            throw new BadValueException(text.name() + ": the text does not match the regular expression");
        }
    }
}
