package dev.isobar.components.jsonlines;

import static java.util.stream.Collectors.joining;

import dev.isobar.components.service.Commits;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a run has committed to a file. A receipt is one line that fits in a disk page, so it overwrites the previous receipt
 * in one write, which a kill cannot cut short.
 *
 * @param edited whether another program has changed the file. No later run may then replace it
 * @param pending the bytes that an unfinished write may have added to the content
 * @param batches the last batch of each writer name, latest first
 */
record Receipt(String run, boolean repeatable, boolean edited, Content content, long pending, List<Batch> batches) {
    static final int MAX_BYTES = 4096;

    /** Enough, because only the next run asks about a writer name. */
    private static final int MAX_NAMES = 50;

    private static final Pattern FORM = Pattern.compile(
            "isobar 2 (kept )?(edited )?(\\d{1,18}) (\\p{XDigit}{8}) (\\d{1,18}) \\[([-0-9a-f= ]*)] ([^\n]*)\n");
    private static final Pattern BATCH = Pattern.compile("([-0-9a-f]{36})=(\\d{1,18})");

    /** The format of version 1, which was stored before each write, with the content before and after that write. */
    private static final Pattern FIRST_FORM =
            Pattern.compile("isobar 1 (kept )?(\\d{18}) (\\p{XDigit}{8}) (\\d{18}) (\\p{XDigit}{8}) (.*)\n");

    /** The length and CRC-32 of a file. */
    record Content(long length, long checksum) {
        static final Content EMPTY = new Content(0, 0);
    }

    /** A writer's last batch. The name is hashed, to keep the receipt short. */
    record Batch(String nameHash, long number) {}

    static Receipt start(String run, boolean repeatable) {
        return new Receipt(run, repeatable, false, Content.EMPTY, 0, List.of());
    }

    static Optional<Receipt> parse(String text, long fileLength) {
        Matcher form = FORM.matcher(text);
        if (form.lookingAt()) {
            List<Batch> batches = BATCH.matcher(form.group(6))
                    .results()
                    .map(batch -> new Batch(batch.group(1), Long.parseLong(batch.group(2))))
                    .toList();
            return Optional.of(new Receipt(
                    form.group(7),
                    form.group(1) == null,
                    form.group(2) != null,
                    content(form, 3),
                    Long.parseLong(form.group(5)),
                    batches));
        }
        Matcher first = FIRST_FORM.matcher(text);
        if (first.lookingAt()) {
            Content content = content(first, content(first, 2).length() == fileLength ? 2 : 4);
            return Optional.of(start(first.group(6), first.group(1) == null).withContent(content, false));
        }
        return Optional.empty();
    }

    private static Content content(Matcher form, int group) {
        return new Content(Long.parseLong(form.group(group)), Long.parseLong(form.group(group + 1), 16));
    }

    long lastBatch(String name) {
        String hash = Commits.hash(name);
        return batches.stream()
                .filter(batch -> batch.nameHash().equals(hash))
                .mapToLong(Batch::number)
                .findFirst()
                .orElse(0);
    }

    Receipt withPending(long bytes) {
        return new Receipt(run, repeatable, edited, content, bytes, batches);
    }

    Receipt withContent(Content now, boolean editedNow) {
        return new Receipt(run, repeatable, editedNow, now, 0, batches);
    }

    /** The run id survives a redeploy, which may have added an endless source and so made the results unrepeatable. */
    Receipt repeatableOnlyIf(boolean stillRepeatable) {
        return new Receipt(run, repeatable && stillRepeatable, edited, content, pending, batches);
    }

    Receipt withBatch(String name, long number) {
        Batch latest = new Batch(Commits.hash(name), number);
        Stream<Batch> others =
                batches.stream().filter(batch -> !batch.nameHash().equals(latest.nameHash()));
        List<Batch> kept =
                Stream.concat(Stream.of(latest), others).limit(MAX_NAMES).toList();
        return new Receipt(run, repeatable, edited, content, pending, kept);
    }

    String text() {
        return String.format(
                Locale.ROOT,
                "isobar 2 %s%s%d %08x %d [%s] %s\n",
                repeatable ? "" : "kept ",
                edited ? "edited " : "",
                content.length(),
                content.checksum(),
                pending,
                batches.stream()
                        .map(batch -> batch.nameHash() + "=" + batch.number())
                        .collect(joining(" ")),
                run);
    }
}
