package dev.isobar.workflows.letters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.api.Row;
import dev.isobar.cluster.letters.LetterFiles;
import dev.isobar.cluster.logs.DiskLogs;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.components.probe.protocol.DeadLetter;
import dev.isobar.components.probe.protocol.RedriveReport;
import dev.isobar.components.probe.protocol.RunAncestry;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.components.probe.protocol.WorkerJson;
import dev.isobar.engine.host.LetterContent;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.redrive.ListedLetter;
import dev.isobar.engine.redrive.ListedLetter.Status;
import dev.isobar.engine.state.KeyGroups;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListingTest {
    private static final String FIRST = "shop-1-1000000001";
    private static final String SECOND = "shop-2-1000000002";
    private static final String THIRD = "shop-3-1000000003";
    private static final long SPLIT = 11;

    @TempDir
    Path logs;

    private Path file(String run, String name) throws IOException {
        return Files.createDirectories(logs.resolve(run).resolve("6700")).resolve(name);
    }

    private void append(String run, String line) throws IOException {
        Files.writeString(
                file(run, DeadLetter.FILE_NAME), line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private void reject(String run, long split, long position, String error) throws IOException {
        reject(run, split, position, error, "x");
    }

    private void reject(String run, long split, long position, String error, String content) throws IOException {
        append(
                run,
                WorkerJson.write(Map.of(
                        "component",
                        "parse",
                        "source",
                        "in.csv",
                        "line",
                        position,
                        "error",
                        error,
                        "record",
                        "{\"n\":1}",
                        "time",
                        1,
                        "split",
                        split,
                        "position",
                        position,
                        "content",
                        content,
                        "id",
                        split + "/" + position)));
    }

    private void report(String origin, List<RunAncestry.Run> runs, RedriveReport.Taken... taken) throws IOException {
        Files.writeString(
                file(runs.get(runs.size() - 1).id(), RedriveReport.FILE_NAME),
                new RedriveReport(1, 1, new RunAncestry(origin, runs), List.of(taken), List.of(), List.of()).json());
    }

    private static RunAncestry.Run resumed(String run, Long... offsets) {
        return new RunAncestry.Run(run, List.of(new RunAncestry.Resumed(SPLIT, List.of(offsets))));
    }

    private LetterListing list(String run) throws Exception {
        return Redriving.list(
                LetterFiles.ofDeployment(new Logs(new DiskLogs(logs, logs, "here")), run), LetterQuery.of(any -> true));
    }

    private List<Status> statuses(String run) throws Exception {
        return list(run).letters().stream().map(ListedLetter::status).toList();
    }

    @Test
    void causesThatDifferOnlyInTheirValuesAreOneGroup() throws Exception {
        reject(FIRST, SPLIT, 1, "delay: \"soon\" is not a long");
        reject(FIRST, SPLIT, 2, "delay: \"12 min\" is not a long");
        reject(FIRST, SPLIT, 3, "leg2: \"far\" is not a long");
        reject(FIRST, SPLIT, 4, "at: 2026-03-29T01:00:00Z is too late for its window");
        reject(FIRST, SPLIT, 5, "at: 2026-03-29T01:00:07.5Z is too late for its window");

        assertThat(list(FIRST).causes())
                .extracting(CauseGroup::cause, group -> group.letters().size())
                .containsExactly(
                        tuple("delay: … is not a long", 2),
                        tuple("at: … is too late for its window", 2),
                        tuple("leg2: \"far\" is not a long", 1));
    }

    @Test
    void aCauseKeepsTheNamesOfTheKeyThatItQuotes() throws Exception {
        reject(FIRST, SPLIT, 1, "nothing was found for {\"meter\":\"m-1\",\"day\":3}. Mark it");
        reject(FIRST, SPLIT, 2, "nothing was found for {\"meter\":\"6\\\" $1\",\"day\":14}. Mark it");
        reject(FIRST, SPLIT, 3, "note: \"" + "a".repeat(400) + "\" is not a long");
        reject(FIRST, SPLIT, 4, "note: \"" + "b".repeat(400) + "\" is not a long");

        assertThat(list(FIRST).causes())
                .extracting(CauseGroup::cause)
                .containsExactly("nothing was found for {\"meter\":…,\"day\":…}. Mark it", "note: …");
    }

    @Test
    void aRecordThatWasAckedBeforeARescaleIsNotOfferedIfItsBuildAnnouncedNoLetters() throws Exception {
        // The task of the even positions had come to 10, and the other to 3, where the one task of the next run
        // resumes.
        report(
                FIRST,
                List.of(
                        resumed(FIRST),
                        new RunAncestry.Run(
                                SECOND, List.of(new RunAncestry.Resumed(SPLIT, List.of(3L), List.of(10L, 3L))))));
        for (long position : new long[] {4, 5, 10}) {
            reject(SECOND, SPLIT, position, "bad");
        }

        assertThat(statuses(SECOND)).containsExactly(Status.NOT_REDRIVABLE, Status.WAITING, Status.WAITING);
        assertThat(list(SECOND).letters().get(0).note()).contains("the results may have it");
    }

    @Test
    void theLetterOfAWindowsResultWaitsOnlyIfItsTaskHadReleasedIt() throws Exception {
        RunAncestry.Released released = new RunAncestry.Released(SPLIT, List.of(10L, 20L));
        report(FIRST, List.of(resumed(FIRST), new RunAncestry.Run(SECOND, List.of(), List.of(released))));
        long keyedStep = 13;
        rejectResult(10, 0, SPLIT);
        rejectResult(11, KeyGroups.COUNT - 1, SPLIT);
        rejectResult(9, 0, keyedStep);
        rejectResult(12, 0, keyedStep);
        rejectResult(20, 0, keyedStep);

        assertThat(list(SECOND).letters())
                .extracting(listed -> listed.letter().position(), ListedLetter::status)
                .containsExactlyInAnyOrder(
                        tuple(10L, Status.SUPERSEDED),
                        tuple(11L, Status.WAITING),
                        tuple(9L, Status.WAITING),
                        tuple(12L, Status.NOT_REDRIVABLE),
                        tuple(20L, Status.SUPERSEDED));
    }

    private void rejectResult(long position, int keyGroup, long madeBy) throws IOException {
        LetterContent content = new LetterContent(
                0,
                new RecordId.Result(keyGroup, 1, madeBy, position),
                0,
                0,
                new LetterContent.Input(new Row(List.of(), List.of())));
        reject(FIRST, SPLIT, position, "bad", content.text().orElseThrow());
    }

    @Test
    void theLettersOfEarlierReleasesAreListedPastAHalfWrittenLine() throws Exception {
        String start = "{\"component\":\"in\",\"source\":\"in.csv\",\"line\":2,\"error\":\"bad\",\"record\":\"a,b\"";
        append(FIRST, start + "}");
        append(FIRST, start);
        append(FIRST, start + ",\"id\":\"00ff\"}");

        assertThat(list(FIRST).letters()).hasSize(2).allSatisfy(letter -> {
            assertThat(letter.status()).isEqualTo(Status.NOT_REDRIVABLE);
            assertThat(letter.note()).contains("earlier Isobar");
            assertThat(CauseGroup.fields(letter).text("text")).isEqualTo("a,b");
        });
    }

    @Test
    void aLetterWaitsOnlyIfNoLaterRunReadsItsRecordAgain() throws Exception {
        for (long position : new long[] {4, 5, 8}) {
            reject(FIRST, SPLIT, position, "bad");
        }
        report(FIRST, List.of(resumed(FIRST)));
        assertThat(statuses(FIRST)).containsOnly(Status.WAITING);
        assertThat(statuses(SECOND)).containsOnly(Status.UNKNOWN);

        // Of two tasks, that of the odd positions was behind.
        report(FIRST, List.of(resumed(FIRST), resumed(SECOND, 8L, 3L)));
        assertThat(statuses(SECOND)).containsExactly(Status.WAITING, Status.SUPERSEDED, Status.SUPERSEDED);

        reject(SECOND, SPLIT, 8, "bad");
        assertThat(statuses(SECOND)).containsExactly(Status.WAITING, Status.SUPERSEDED, Status.WAITING);

        report(THIRD, List.of(resumed(THIRD)));
        assertThat(statuses(THIRD)).containsOnly(Status.SUPERSEDED);
    }

    @Test
    void aRollbackSupersedesItsRunsLettersUnlessTheirSourceCannotReadAgain() throws Exception {
        reject(FIRST, SPLIT, 1, "bad");
        reject(SECOND, SPLIT, 2, "bad");
        reject(SECOND, SplitKind.UNPOSITIONED.split(SPLIT), 3, "bad");
        reject(SECOND, SplitKind.REDRIVE.split(SPLIT), 0, "worse");
        report(
                FIRST,
                List.of(resumed(FIRST), resumed(SECOND, 2L)),
                new RedriveReport.Taken(SPLIT + "/1", 0, SECOND, ""));
        assertThat(statuses(SECOND)).containsExactly(Status.WAITING, Status.WAITING, Status.REJECTED_AGAIN);

        report(FIRST, List.of(resumed(FIRST), resumed(THIRD, 2L)));
        assertThat(statuses(THIRD)).containsExactly(Status.WAITING, Status.SUPERSEDED, Status.WAITING);
    }

    @Test
    void onlyTheEndOfAHugeFileIsRead() throws Exception {
        reject(FIRST, SPLIT, 1, "bad");
        try (RandomAccessFile sparse =
                new RandomAccessFile(file(FIRST, DeadLetter.FILE_NAME).toFile(), "rw")) {
            sparse.setLength(1L << 30);
        }
        append(FIRST, "");
        reject(FIRST, SPLIT, 2, "bad");

        LetterListing listing = list(FIRST);

        assertThat(listing.letters()).extracting(ListedLetter::place).containsExactly("in.csv:2");
        assertThat(listing.whole()).isFalse();
    }
}
