package dev.isobar.model.file;

import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Text as a YAML scalar on one line, fit for any place in a file. */
final class Scalars {
    private static final Pattern PLAIN =
            Pattern.compile("[\\p{L}\\p{N}_/]([\\p{L}\\p{N}_./ <>=()+*-]{0,200}[\\p{L}\\p{N}_)])?");

    private Scalars() {}

    static String spell(String text) {
        return PLAIN.matcher(text).matches() ? text : quote(text);
    }

    static String quote(String text) {
        return new Dump(DumpSettings.builder()
                        .setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED)
                        .setSplitLines(false)
                        .build())
                .dumpToString(text)
                .stripTrailing();
    }
}
