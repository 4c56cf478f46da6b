package dev.isobar.components.generator;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills the values of earlier fields into a text. Not thread-safe. */
final class Template implements Maker {
    private static final long serialVersionUID = 1;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}\"]+)}");

    /** Fixed text, and then a field's value. */
    private static final class Part implements Serializable {
        private static final long serialVersionUID = 1;

        final String before;
        final int field;
        // The last value and its text. A timestamp is costly to format, and at high rates it usually repeats.
        transient @Nullable Object value;
        transient @Nullable String spelled;

        Part(String before, int field) {
            this.before = before;
            this.field = field;
        }
    }

    private final String template;
    private final List<Part> parts = new ArrayList<>();
    private final String rest;
    private final StringBuilder text = new StringBuilder();

    Template(String template, List<String> earlier) {
        this.template = template;
        int from = 0;
        for (Matcher use = PLACEHOLDER.matcher(template); use.find(); ) {
            int field = earlier.lastIndexOf(use.group(1));
            if (field >= 0) {
                parts.add(new Part(template.substring(from, use.start()), field));
                from = use.end();
            }
        }
        this.rest = template.substring(from);
    }

    @Override
    public Maker bind(List<String> earlier) {
        return new Template(template, earlier);
    }

    @Override
    public Object make(Draft draft) {
        text.setLength(0);
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            Object value = draft.earlier().get(part.field);
            text.append(part.before);
            if (value instanceof Long number) {
                text.append(number.longValue());
            } else {
                if (!value.equals(part.value)) {
                    part.value = value;
                    part.spelled = value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
                }
                text.append(part.spelled);
            }
        }
        return text.append(rest).toString();
    }
}
