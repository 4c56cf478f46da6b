package dev.isobar.model.declaration;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Text with its parameters filled in, which remembers where each value is. A Maven export reads an argument there.
 *
 * @param spans in the order of the text
 * @param isPath whether it is the absolute path of a file, which an export makes relative
 */
public record ResolvedText(String text, List<Span> spans, boolean isPath) {
    /** Where a placeholder's value is. The offsets are -1 once the value no longer appears in the text as it is. */
    public record Span(Placeholder placeholder, int start, int end) {
        public String parameter() {
            return placeholder.parameter();
        }

        public boolean isIntact() {
            return start >= 0;
        }

        private Span moved(int by) {
            return isIntact() ? new Span(placeholder, start + by, end + by) : this;
        }

        private Span altered() {
            return new Span(placeholder, -1, -1);
        }
    }

    public ResolvedText {
        spans = List.copyOf(spans);
    }

    /** Text that no parameter went into. */
    public static ResolvedText of(String text) {
        return new ResolvedText(text, List.of(), false);
    }

    public static ResolvedText join(String delimiter, List<ResolvedText> parts) {
        return parts.stream()
                .reduce((all, part) -> all.plus(delimiter).plus(part))
                .orElse(of(""));
    }

    public ResolvedText plus(String more) {
        return plus(of(more));
    }

    public ResolvedText plus(ResolvedText more) {
        return new ResolvedText(
                text + more.text,
                Stream.concat(spans.stream(), more.spans.stream().map(span -> span.moved(text.length())))
                        .toList(),
                false);
    }

    public ResolvedText substring(int from, int to) {
        return new ResolvedText(
                text.substring(from, to),
                spans.stream()
                        .filter(span -> !span.isIntact() || (span.end >= from && span.start <= to))
                        .map(span -> span.start >= from && span.end <= to ? span.moved(-from) : span.altered())
                        .toList(),
                false);
    }

    /** Unlike {@link #substring}, this forgets the values that are not wholly inside. */
    public ResolvedText slice(int from, int to) {
        return new ResolvedText(
                text.substring(from, to),
                spans.stream()
                        .filter(span -> span.start >= from && span.end <= to)
                        .map(span -> span.moved(-from))
                        .toList(),
                false);
    }

    public ResolvedText strip() {
        int from = text.length() - text.stripLeading().length();
        return substring(from, from + text.strip().length());
    }

    /** The stripped parts between the separators. */
    public List<ResolvedText> split(String separator) {
        List<ResolvedText> parts = new ArrayList<>();
        int from = 0;
        for (int at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, from)) {
            parts.add(substring(from, at).strip());
            from = at + separator.length();
        }
        parts.add(substring(from, text.length()).strip());
        return parts;
    }

    /** Other text that was derived from this. The spans stay intact only if the other text is the same. */
    public ResolvedText respelled(String other) {
        return other.equals(text) ? this : altered(other);
    }

    ResolvedText altered(String other) {
        return new ResolvedText(other, spans.stream().map(Span::altered).toList(), false);
    }

    /** The path that this text names, after it was resolved against a folder. */
    ResolvedText asPath(String path, boolean isAbsolute) {
        boolean intact = path.replace(File.separatorChar, '/').endsWith(text.replace(File.separatorChar, '/'));
        return new ResolvedText(
                path,
                spans.stream()
                        .map(span -> intact ? span.moved(path.length() - text.length()) : span.altered())
                        .toList(),
                isAbsolute);
    }
}
