package dev.isobar.components.jsonlines;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a run has written to a file. It is stored ahead of each write, so after a crash the file matches one of its two
 * contents.
 */
record Receipt(String run, boolean repeatable, Content before, Content after) {
    private static final Pattern FORM =
            Pattern.compile("isobar 1 (?:kept )?(\\d{18}) (\\p{XDigit}{8}) (\\d{18}) (\\p{XDigit}{8}) (.*)\n");

    /** The length and CRC-32 of a file. */
    record Content(long length, long checksum) {}

    static Optional<Receipt> parse(String text) {
        Matcher form = FORM.matcher(text);
        return form.lookingAt()
                ? Optional.of(new Receipt(
                        form.group(5), !text.startsWith("isobar 1 kept "), content(form, 1), content(form, 3)))
                : Optional.empty();
    }

    private static Content content(Matcher form, int group) {
        return new Content(Long.parseLong(form.group(group)), Long.parseLong(form.group(group + 1), 16));
    }

    boolean covers(Content content) {
        return content.equals(before) || content.equals(after);
    }

    /** Of one length throughout a run, so that each receipt overwrites the last in one write. */
    String text() {
        return String.format(
                Locale.ROOT,
                "isobar 1 %s%018d %08x %018d %08x %s\n",
                repeatable ? "" : "kept ",
                before.length(),
                before.checksum(),
                after.length(),
                after.checksum(),
                run);
    }
}
