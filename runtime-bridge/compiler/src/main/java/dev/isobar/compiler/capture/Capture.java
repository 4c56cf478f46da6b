package dev.isobar.compiler.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.compiler.jar.ChildJvm;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.skeleton.SkeletonTemplate;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the user's code, with the user's rights. Storm's client is cut off from every cluster there, so it submits nothing. */
public final class Capture {
    public static final Duration USUAL_TIMEOUT = Duration.ofMinutes(1);

    /** Those of Storm's classes that would run a topology in that JVM. */
    private static final List<String> STAND_INS = List.of("LocalCluster", "ILocalCluster", "LocalDRPC", "ILocalDRPC");

    private static final int OUTPUT_KEPT = 16 << 10;
    private static final int LINES_SHOWN = 15;

    private final MainClass main;
    private final Path results;
    private volatile String output = "";

    private Capture(MainClass main, Path results) {
        this.main = main;
        this.results = results;
    }

    /**
     * Interrupt the thread to cancel.
     *
     * @param storm what a worker has on its class path
     * @param scratch an empty, private folder, which the result refers to
     */
    public static Captured run(MainClass main, List<Path> storm, Path scratch, Duration timeout)
            throws IOException, InterruptedException {
        main.check();
        Path standIns = Files.createDirectory(scratch.resolve("stand-ins"));
        compileStandIns(storm, standIns);
        List<Path> classPath = Stream.of(
                        List.of(standIns), storm, List.of(main.jar().toAbsolutePath()))
                .flatMap(List::stream)
                .toList();
        Capture capture = new Capture(main, Files.createDirectory(scratch.resolve("submits")));
        return capture.collect(capture.execute(classPath, timeout), timeout);
    }

    private static void compileStandIns(List<Path> storm, Path classes) throws IOException {
        try (Javac javac = new Javac(storm)) {
            if (!javac.compile(
                    STAND_INS.stream()
                            .map(name ->
                                    Javac.source(name, SkeletonTemplate.fill(Capture.class, name + ".java", Map.of())))
                            .toList(),
                    classes)) {
                throw new IOException("The stand-ins for Storm's local mode do not compile: " + javac.errors());
            }
        }
    }

    /** Returns the exit status, or nothing if the time ran out. */
    private OptionalInt execute(List<Path> classPath, Duration timeout) throws IOException, InterruptedException {
        ProcessBuilder command = ChildJvm.of(
                        classPath,
                        CaptureMain.class,
                        Stream.concat(
                                        Stream.of(results.toAbsolutePath().toString(), main.name()),
                                        main.arguments().stream())
                                .toArray(String[]::new))
                .directory(main.folder().toAbsolutePath().toFile());
        command.environment().putAll(main.environment());
        Process child = command.start();
        try {
            child.getOutputStream().close();
            Thread reader = new Thread(() -> keepTheEndOf(child), "isobar-capture-output");
            reader.setDaemon(true);
            reader.start();
            if (!child.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                return OptionalInt.empty();
            }
            // A process that it has started may hold the pipe open.
            reader.join(2_000);
            return OptionalInt.of(child.exitValue());
        } finally {
            child.descendants().forEach(ProcessHandle::destroyForcibly);
            child.destroyForcibly();
        }
    }

    private void keepTheEndOf(Process child) {
        char[] buffer = new char[OUTPUT_KEPT];
        String kept = "";
        try (Reader in = child.inputReader(UTF_8)) {
            for (int n = in.read(buffer); n >= 0; n = in.read(buffer)) {
                kept = kept.substring(Math.max(0, kept.length() + n - OUTPUT_KEPT)) + new String(buffer, 0, n);
                output = kept;
            }
        } catch (IOException closed) {
            // Ending the process closes the pipe, and what was read by then is all there is.
        }
    }

    private Captured collect(OptionalInt status, Duration timeout) throws IOException {
        List<Captured.Submit> submits = new ArrayList<>();
        while (Files.exists(results.resolve(submits.size() + CaptureMain.FACTS))) {
            submits.add(read(submits.size()));
        }
        Path failure = results.resolve(CaptureMain.FAILURE);
        Optional<String> thrown = Files.exists(failure) ? Optional.of(Files.readString(failure)) : Optional.empty();
        if (submits.isEmpty()) {
            throw new IOException(whyNone(status, thrown, timeout) + printed());
        }
        Optional<String> caution = Optional.empty();
        if (thrown.isPresent()) {
            caution = Optional.of(main.name() + " failed after its last submit, so it may have meant to submit more: "
                    + thrown.get().lines().findFirst().orElse(""));
        } else if (status.isEmpty() || Files.exists(results.resolve(CaptureMain.STOPPED))) {
            caution = Optional.of(
                    main.name() + " went on running after its last submit, and was stopped. A later one is not seen.");
        }
        return new Captured(submits, caution);
    }

    private String whyNone(OptionalInt status, Optional<String> thrown, Duration timeout) {
        if (status.isEmpty()) {
            return main.name() + " submitted no topology in " + timeout.toSeconds() + " s, and was stopped.";
        }
        if (thrown.isPresent()) {
            return main.name() + " failed before it submitted a topology.\n" + thrown.get();
        }
        return main.name() + " ended" + (status.getAsInt() == 0 ? "" : " with status " + status.getAsInt())
                + " and submitted no topology. It may need "
                + (main.arguments().isEmpty() ? "arguments." : "other arguments.");
    }

    private String printed() {
        List<String> lines = output.strip().lines().toList();
        return lines.isEmpty()
                ? ""
                : "\nIt printed:\n"
                        + String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()));
    }

    private Captured.Submit read(int number) throws IOException {
        Properties facts = new Properties();
        try (InputStream in = Files.newInputStream(results.resolve(number + CaptureMain.FACTS))) {
            facts.load(in);
        }
        return new Captured.Submit(
                facts.getProperty(CaptureMain.NAME, ""),
                results.resolve(number + CaptureMain.THRIFT),
                facts.getProperty(CaptureMain.CONFIG, "{}"),
                facts.stringPropertyNames().stream()
                        .filter(key -> key.startsWith(CaptureMain.CREDENTIAL))
                        .collect(Collectors.toMap(
                                key -> key.substring(CaptureMain.CREDENTIAL.length()), facts::getProperty)),
                facts.containsKey(CaptureMain.INACTIVE));
    }
}
