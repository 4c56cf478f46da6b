package dev.isobar.compiler.capture;

import dev.isobar.compiler.child.ChildJvm;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.skeleton.SkeletonTemplate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/**
 * Runs the user's code, with the user's rights. Storm's client is cut off from every cluster in the child JVM, so
 * nothing is submitted.
 */
public final class Capture {
    public static final Duration USUAL_TIMEOUT = Duration.ofMinutes(1);

    /**
     * Stand-ins replace Storm's local mode, so that the topology is captured and not run, and AutoTGT, so that reading a
     * topology needs no Kerberos ticket.
     */
    private static final List<String> STAND_INS =
            List.of("LocalCluster", "ILocalCluster", "LocalDRPC", "ILocalDRPC", "AutoTGT");

    private static final int CHARS_SHOWN = 16 << 10;
    private static final int LINES_SHOWN = 15;

    private Capture() {}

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
        Path submits = Files.createDirectory(scratch.resolve("submits")).toAbsolutePath();
        CaptureMain.Request request = new CaptureMain.Request(
                main.name(), List.copyOf(main.arguments()), Map.copyOf(main.settings()), submits.toString());
        ChildJvm child = new ChildJvm(CaptureMain.class, classPath).in(main.folder(), main.environment());
        return collect(main, child.run(request, timeout), timeout);
    }

    private static void compileStandIns(List<Path> storm, Path classes) throws IOException {
        List<JavaFileObject> sources = STAND_INS.stream()
                .map(name -> Javac.source(name, SkeletonTemplate.fill(Capture.class, name + ".java", Map.of())))
                .toList();
        try (Javac javac = new Javac(storm)) {
            if (!javac.compile(sources, classes)) {
                throw new IOException("The stand-ins for Storm's local mode do not compile: " + javac.errors());
            }
        }
    }

    private static Captured collect(MainClass main, ChildJvm.Result result, Duration timeout) throws IOException {
        List<Captured.Submit> submits = result.all(Captured.Submit.class);
        Optional<String> thrown = result.failure();
        if (submits.isEmpty()) {
            throw new IOException(whyNone(main, result.status(), thrown, timeout) + lastLines(result.printed()));
        }
        Optional<String> caution = Optional.empty();
        if (thrown.isPresent()) {
            caution = Optional.of(main.name() + " failed after its last submit, so it may have meant to submit more: "
                    + thrown.get().lines().findFirst().orElse(""));
        } else if (result.status().isEmpty()
                || !result.all(CaptureMain.Stopped.class).isEmpty()) {
            caution = Optional.of(
                    main.name() + " went on running after its last submit, and was stopped. A later one is not seen.");
        }
        return new Captured(submits, caution);
    }

    private static String whyNone(MainClass main, OptionalInt status, Optional<String> thrown, Duration timeout) {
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

    private static String lastLines(String printed) {
        List<String> lines = printed.substring(Math.max(0, printed.length() - CHARS_SHOWN))
                .strip()
                .lines()
                .toList();
        return lines.isEmpty()
                ? ""
                : "\nIt printed:\n"
                        + String.join("\n", lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size()));
    }
}
