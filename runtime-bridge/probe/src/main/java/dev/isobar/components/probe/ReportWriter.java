package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.ProbeReport;
import dev.isobar.components.probe.protocol.TapSearch;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes the probe's files. Each is replaced whole, so it stays small and a reader needs one request. */
final class ReportWriter {
    static final long TICK_MILLIS = 100;

    private static final Logger LOG = LoggerFactory.getLogger(ReportWriter.class);

    private static final int MOST_BYTES = 4 << 20;
    private static final int SPAN_SECONDS = 5;

    /** The first few reports come faster, since the user is waiting to see numbers. */
    private static final int EARLY_REPORTS = 3;

    private static final Pattern NOT_ASCII = Pattern.compile("[^\\x00-\\x7f]");

    private final WorkerMeter worker;
    private final Path folder;
    private final String launch = System.getProperty("worker.id", "");
    private final Deque<ProbeReport.Snapshot> earlier = new ArrayDeque<>();
    private final Answers answers;
    private final Set<Tap> written = new HashSet<>();

    /** The version of each answer that is on disk, by its file. */
    private final Map<String, Object> answered = new HashMap<>();

    private long due = System.nanoTime();
    private int count;
    private boolean finished;
    private boolean warned;

    ReportWriter(WorkerMeter worker, Path folder) {
        this.worker = worker;
        this.folder = folder;
        this.answers = new Answers(worker, launch);
        guarded(this::removeAnswers);
    }

    synchronized void tick() {
        long now = System.nanoTime();
        if (!finished && now - due >= 0 && (count > 0 || worker.isRunning())) {
            long period = TimeUnit.MILLISECONDS.toNanos(++count <= EARLY_REPORTS ? 2 * TICK_MILLIS : 1000);
            due = now + Math.max(due - now + period, period / 2);
            guarded(this::writeTaps);
            guarded(this::writeReport);
        }
        if (!finished && count > 0) {
            guarded(this::writeAnswers);
        }
    }

    /** Stops reporting and deletes the files, so that no sampled tuple stays on disk. */
    synchronized void finish() {
        if (!finished) {
            finished = true;
            worker.taps.all().forEach(tap -> tap.renew(false));
            guarded(this::removeAnswers);
            guarded(() -> Files.deleteIfExists(folder.resolve(ProbeNames.REPORT_FILE)));
        }
    }

    private void writeReport() throws IOException {
        ProbeReport.Snapshot now = worker.snapshot();
        earlier.addLast(now);
        ProbeReport.Snapshot before = earlier.size() > SPAN_SECONDS ? earlier.removeFirst() : earlier.getFirst();
        write(ProbeNames.REPORT_FILE, new ProbeReport(launch, System.currentTimeMillis(), now, before).json());
    }

    private void writeTaps() throws IOException {
        Set<String> requests = Requests.current();
        Set<Tap> askedFor = worker.taps.all().stream()
                .filter(tap -> requests.contains(ProbeNames.tapLogger(tap.id)))
                .collect(Collectors.toSet());
        // Renew every tap before writing, so that a failed write cannot leave another tap switched on.
        worker.taps.all().forEach(tap -> tap.renew(askedFor.contains(tap)));
        // The tapped wire may be in another worker than the source.
        worker.traces.renew(requests.stream().anyMatch(ProbeNames::isTapLogger), System.nanoTime());
        List<TapSearch> searches = requests.stream()
                .flatMap(logger -> TapSearch.ofLogger(logger).stream())
                .filter(search -> requests.contains(ProbeNames.tapLogger(search.tapId())))
                .toList();
        askedFor.forEach(tap -> tap.search(searches));
        if (!searches.isEmpty()) {
            worker.traces.sampleMore();
        }
        for (Tap tap : worker.taps.all()) {
            if (askedFor.contains(tap)) {
                written.add(tap);
                write(ProbeNames.tapFile(tap.id), tap.snapshot(launch).json());
            } else if (written.contains(tap)) {
                Files.deleteIfExists(folder.resolve(ProbeNames.tapFile(tap.id)));
                written.remove(tap);
            }
        }
    }

    private void writeAnswers() throws IOException {
        Map<String, Answers.Answer> files = answers.to(Requests.current(), count);
        for (String name : List.copyOf(answered.keySet())) {
            if (!files.containsKey(name)) {
                Files.deleteIfExists(folder.resolve(name));
                answered.remove(name);
            }
        }
        for (Map.Entry<String, Answers.Answer> file : files.entrySet()) {
            // The index of state is written once, and someone may clear the logs.
            if (!file.getValue().version().equals(answered.get(file.getKey()))
                    || Files.notExists(folder.resolve(file.getKey()))) {
                write(file.getKey(), file.getValue().json().get());
                answered.put(file.getKey(), file.getValue().version());
            }
        }
    }

    private void removeAnswers() throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, ProbeNames.ANSWER_FILES)) {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** In ASCII, since the log viewer reads a file in its own machine's charset. */
    private void write(String name, String content) throws IOException {
        String json = NOT_ASCII
                .matcher(content)
                .replaceAll(found ->
                        found.group().chars().mapToObj("\\\\u%04x"::formatted).collect(Collectors.joining()));
        if (json.length() > MOST_BYTES) {
            throw new IOException(name + " would be over " + (MOST_BYTES >> 20) + " MB");
        }
        Path draft = Files.writeString(folder.resolve(ProbeNames.DRAFT_FILE), json);
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private interface Work {
        void run() throws IOException;
    }

    /** A full disk or a bug in the probe loses one report, and must not stop the next. */
    private void guarded(Work work) {
        try {
            work.run();
        } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
            if (!warned) {
                warned = true;
                LOG.warn("Isobar's probe cannot report. The topology is not affected.", e);
            }
        }
    }
}
