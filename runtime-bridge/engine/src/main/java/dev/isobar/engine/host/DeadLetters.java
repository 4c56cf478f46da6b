package dev.isobar.engine.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.components.probe.protocol.DeadLetter;
import dev.isobar.engine.state.Hashes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Appends one card's rejected records to a JSON Lines file beside the worker's log, each record once. A replay is rejected
 * again, perhaps by another worker, so the record's id is first looked up in the files of all the run's workers on this
 * machine. A later run that rejects it writes it again, which shows that it still stands.
 */
public final class DeadLetters {
    public static final String FILE_NAME = DeadLetter.FILE_NAME;

    /** At this size the source is held back. Storm's log viewer deletes a worker's oldest files at about twice as much. */
    private static final long MAX_BYTES = 1L << 30;

    /** Enough to cover any replay, because a source reads only a bounded number of records past its acked prefix. */
    private static final int REMEMBERED = 250_000;

    private static final int CARD_DIGITS = 8;
    private static final int ID_DIGITS = CARD_DIGITS + 16;
    private static final String LINE_END = "\"}";

    private final Path file;
    private final String card;
    private final long maxBytes;
    private final Map<Path, Long> readUpTo = new HashMap<>();
    private final Set<Long> knownIds = new LinkedHashSet<>();

    DeadLetters(Path workerFolder, String cardName) {
        this(workerFolder, cardName, MAX_BYTES);
    }

    DeadLetters(Path workerFolder, String cardName, long maxBytes) {
        this.file = workerFolder.resolve(FILE_NAME);
        this.card = digitsOf(cardName);
        this.maxBytes = maxBytes;
    }

    private static String digitsOf(String cardName) {
        return HexFormat.of().toHexDigits((int) Hashes.of(cardName));
    }

    /** Whether the letter with this id is from the card with this lasting id. */
    public static boolean isOfCard(String letter, String card) {
        return letter.startsWith(digitsOf(card));
    }

    Path file() {
        return file;
    }

    /** Appends the letter unless its id is known. Each letter is one write, so tasks can share the file. */
    void keep(long id, Row letter) throws IOException {
        readNewIds();
        if (knownIds.contains(id)) {
            return;
        }
        List<String> fields = new ArrayList<>(letter.fields());
        List<@Nullable Object> values = new ArrayList<>(letter.values());
        fields.add("id");
        values.add(card + HexFormat.of().toHexDigits(id));
        byte[] line = (JsonRows.text(new Row(fields, values)) + "\n").getBytes(UTF_8);
        if (file.toFile().length() + line.length > maxBytes) {
            throw new IOException(
                    file + " is full, so the source is held back. Move that file away, or wire the errors stream");
        }
        Files.write(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        remember(id);
    }

    private void readNewIds() throws IOException {
        for (Path worker : list(requireNonNull(requireNonNull(file.getParent()).getParent()))) {
            readNewIds(worker.resolve(FILE_NAME));
        }
    }

    /** Empty if the folder is unreadable or gone. */
    private static List<Path> list(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : Stream.of(names).map(folder::resolve).toList();
    }

    private void readNewIds(Path letters) throws IOException {
        long length = letters.toFile().length();
        long at = readUpTo.getOrDefault(letters, 0L);
        if (length == at) {
            return;
        }
        // A file that has shrunk was replaced, so read it from the start.
        at = length < at ? 0 : at;
        if (length > 0) {
            try (InputStream in = new BufferedInputStream(Files.newInputStream(letters))) {
                in.skipNBytes(at);
                ByteArrayOutputStream line = new ByteArrayOutputStream();
                for (int next; (next = in.read()) >= 0; ) {
                    if (next != '\n') {
                        line.write(next);
                        continue;
                    }
                    noteId(line.toString(UTF_8));
                    at += line.size() + 1;
                    line.reset();
                }
            }
        }
        readUpTo.put(letters, at);
    }

    private void noteId(String line) {
        int end = line.length() - LINE_END.length();
        if (line.endsWith(LINE_END) && line.startsWith(card, end - ID_DIGITS)) {
            remember(HexFormat.fromHexDigitsToLong(line, end - ID_DIGITS + CARD_DIGITS, end));
        }
    }

    private void remember(long id) {
        if (knownIds.add(id) && knownIds.size() > REMEMBERED) {
            knownIds.remove(knownIds.iterator().next());
        }
    }
}
