package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.engine.redrive.ListedLetter;
import dev.isobar.workflows.letters.CauseGroup;
import dev.isobar.workflows.letters.LetterListing;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code isobar dead-letters} prints. The components' names are the keys of its JSON. */
record LetterReport(boolean whole, List<String> failures, List<Cause> causes) {
    private static final int SHOWN_LETTERS = 20;
    private static final int SHOWN_FIELDS = 8;
    private static final int CELL_CHARS = 40;
    private static final int LINE_CHARS = 300;

    record Cause(String card, String cause, List<Letter> letters) {}

    record Letter(
            @Nullable String id,
            String status,
            String note,
            String cause,
            String source,
            long line,
            @Nullable String time,
            String run,
            String record) {}

    static LetterReport of(LetterListing listing) {
        return new LetterReport(
                listing.whole(),
                listing.failures(),
                listing.causes().stream()
                        .map(group -> new Cause(
                                group.card(),
                                group.cause(),
                                group.letters().stream()
                                        .map(LetterReport::letter)
                                        .toList()))
                        .toList());
    }

    private static Letter letter(ListedLetter listed) {
        Long time = listed.letter().time();
        return new Letter(
                listed.letter().id(),
                listed.status().name().toLowerCase(Locale.ROOT).replace('_', '-'),
                listed.note(),
                listed.cause(),
                listed.letter().source(),
                listed.letter().line(),
                time == null ? null : Instant.ofEpochMilli(time).toString(),
                listed.run(),
                listed.letter().record());
    }

    static String text(LetterListing listing) {
        return listing.causes().isEmpty()
                ? "No dead letters are chosen."
                : listing.causes().stream().map(LetterReport::text).collect(joining("\n\n"));
    }

    private static String text(CauseGroup group) {
        List<ListedLetter> shown = group.letters().stream().limit(SHOWN_LETTERS).toList();
        List<String> fields = shown.stream()
                .flatMap(listed -> CauseGroup.fields(listed).values().keySet().stream())
                .distinct()
                .limit(SHOWN_FIELDS)
                .toList();
        ConsoleTable table =
                new ConsoleTable(Integer.MAX_VALUE, cells(Stream.of("ID", "STATUS", "FROM"), fields.stream()));
        for (ListedLetter listed : shown) {
            PreviewTuple record = CauseGroup.fields(listed);
            table.add(cells(
                    Stream.of(listed.id(), listed.status().words(), listed.place()),
                    fields.stream().map(record::text)));
        }
        int more = group.letters().size() - shown.size();
        return Stream.of(
                        Stream.of(
                                oneLine(group.card() + ": " + group.cause(), LINE_CHARS),
                                CauseGroup.tally(group.letters())),
                        group.letters().stream()
                                .map(ListedLetter::note)
                                .filter(note -> !note.isEmpty())
                                .distinct()
                                .limit(SHOWN_LETTERS)
                                .map(note -> oneLine(note, LINE_CHARS)),
                        Stream.of(table.toString().indent(2).stripTrailing()),
                        Stream.of(String.format(Locale.ROOT, "  and %,d more, which --json lists", more))
                                .filter(any -> more > 0))
                .flatMap(lines -> lines)
                .collect(joining("\n"));
    }

    private static String[] cells(Stream<String> first, Stream<String> rest) {
        return Stream.concat(first, rest).map(cell -> oneLine(cell, CELL_CHARS)).toArray(String[]::new);
    }

    /** A record must not be able to start a line of its own, or turn the direction of the text. */
    private static String oneLine(String text, int most) {
        return (text.length() > most ? text.substring(0, most - 1) + "…" : text)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]", "?");
    }
}
