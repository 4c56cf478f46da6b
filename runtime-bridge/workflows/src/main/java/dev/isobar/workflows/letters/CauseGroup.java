package dev.isobar.workflows.letters;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.engine.redrive.ListedLetter;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The letters that one card rejected for one reason, whatever values that reason quotes.
 *
 * @param pattern the reason with … in place of each value
 * @param letters in the order of their places in their sources
 */
public record CauseGroup(String card, String pattern, List<ListedLetter> letters) {
    private static final int COMPARED_CHARS = 300;

    private static final String QUOTED = "\"(?:[^\"\\\\]|\\\\.?)*+(?:\"|$)";

    /**
     * Quoted text, the values in a database's {@code (id)=(7)}, and a number or a time that is no part of a name. It also matches
     * the name of a JSON member, which is kept, so that its closing quote is not taken for the start of a text.
     */
    private static final Pattern VALUE = Pattern.compile("((?<=[{,])" + QUOTED + ":)|" + QUOTED
            + "|(?<!\\w)'[^']*'(?!\\w)|(?<=\\)=)\\([^)]*\\)|(?<![\\w])-?\\d([\\w.,:+-]*\\w)?");

    static final Comparator<ListedLetter> BY_PLACE = Comparator.<ListedLetter, String>comparing(
                    listed -> listed.letter().source())
            .thenComparingLong(listed -> listed.letter().line());

    /** The largest first. */
    public static List<CauseGroup> of(List<ListedLetter> letters) {
        Map<List<String>, List<ListedLetter>> groups = letters.stream()
                .sorted(BY_PLACE)
                .collect(groupingBy(
                        listed -> List.of(listed.letter().component(), patternOf(listed.cause())),
                        LinkedHashMap::new,
                        toList()));
        return groups.entrySet().stream()
                .map(group ->
                        new CauseGroup(group.getKey().get(0), group.getKey().get(1), group.getValue()))
                .sorted(Comparator.comparingInt(group -> -group.letters().size()))
                .toList();
    }

    private static String patternOf(String cause) {
        String line = cause.lines().findFirst().orElse("");
        return VALUE.matcher(line.substring(0, Math.min(line.length(), COMPARED_CHARS)))
                .replaceAll(found -> found.group(1) == null ? "…" : "$1");
    }

    public CauseGroup keeping(Predicate<ListedLetter> wanted) {
        return new CauseGroup(card, pattern, letters.stream().filter(wanted).toList());
    }

    /** The reason itself if all the letters have the same. */
    public String cause() {
        String first = letters.get(0).cause();
        return letters.stream().allMatch(listed -> listed.cause().equals(first)) ? first : pattern;
    }

    /** Such as {@code 3 waiting, 1 done}. */
    public static String tally(List<ListedLetter> letters) {
        return letters.stream().collect(groupingBy(ListedLetter::status, TreeMap::new, counting())).entrySet().stream()
                .map(count -> String.format(
                        Locale.ROOT, "%,d %s", count.getValue(), count.getKey().words()))
                .collect(joining(", "));
    }

    /** The fields of a letter's record. Text that is no JSON object, as a source may have rejected, is the one field {@code text}. */
    public static PreviewTuple fields(ListedLetter listed) {
        String record = listed.letter().record();
        try {
            List<PreviewTuple> tuples = PreviewTuple.parse(record);
            if (tuples.size() == 1) {
                return tuples.get(0);
            }
        } catch (IOException notJson) {
            // Shown as text.
        }
        return new PreviewTuple(Map.of("text", PreviewTuple.quote(record)));
    }
}
