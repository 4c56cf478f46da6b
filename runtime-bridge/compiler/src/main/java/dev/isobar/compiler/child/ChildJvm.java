package dev.isobar.compiler.child;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.process.ClassPaths;
import dev.isobar.api.process.SearchPath;
import dev.isobar.compiler.javac.TempFolder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A JVM for one short job. The request and the answers go through pipes, so credentials reach neither the disk nor a
 * command line. The child and its subprocesses end on a timeout, on an interrupt, and when Isobar ends.
 */
public final class ChildJvm {
    private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(2);
    private static final int MAX_PRINTED_BYTES = 1 << 20;

    private final Class<?> main;
    private final List<Path> classPath;
    private final ProcessBuilder command =
            SearchPath.ofThisMachine().applyTo(new ProcessBuilder()).redirectErrorStream(true);

    /**
     * How a job ended.
     *
     * @param status the exit status; empty if the time ran out
     * @param printed the end of the child's standard output and error, which may show secrets
     */
    public record Result(OptionalInt status, List<Object> answers, String printed) {
        /** The answers of one type, in the order sent. */
        public <A> List<A> all(Class<A> type) {
            return answers.stream().filter(type::isInstance).map(type::cast).toList();
        }

        /** The first answer of a type. Fails if there is none, as when the user's code calls {@code System.exit(0)}. */
        public <A> A first(Class<A> type) throws IOException {
            return all(type).stream().findFirst().orElseThrow(() -> new IOException("The JVM ended without an answer"));
        }

        /** The reason that the job gave to {@link ParentJvm#fail}. */
        public Optional<String> failure() {
            return all(ParentJvm.Failure.class).stream().findFirst().map(ParentJvm.Failure::reason);
        }
    }

    /** {@code main} calls {@link ParentJvm#serve}. Only this module is added to the class path, without its dependencies. */
    public ChildJvm(Class<?> main, List<Path> classPath) {
        this.main = main;
        this.classPath = Stream.concat(classPath.stream(), Stream.of(ClassPaths.homeOf(main)))
                .toList();
    }

    /** Sets the working folder, and adds variables to Isobar's own environment. */
    public ChildJvm in(Path folder, Map<String, String> environment) {
        command.directory(folder.toAbsolutePath().toFile()).environment().putAll(environment);
        return this;
    }

    /** Runs a job that must exit with status 0. Otherwise the message is {@code failure} and what the child printed. */
    public Result runOrFail(Serializable request, String failure) throws IOException, InterruptedException {
        Result result = run(request, USUAL_TIMEOUT);
        if (result.status().isEmpty()) {
            throw new IOException(failure + " in " + USUAL_TIMEOUT.toSeconds() + " s");
        }
        if (result.status().getAsInt() != 0) {
            throw new IOException(failure + ".\n" + result.printed());
        }
        return result;
    }

    /** Interrupt the thread to cancel. The result has the answers sent so far, however the job ended. */
    public Result run(Serializable request, Duration timeout) throws IOException, InterruptedException {
        try (TempFolder scratch = new TempFolder()) {
            Path arguments = scratch.folder().resolve("class-path").toAbsolutePath();
            ClassPaths.writeArgumentFile(arguments, classPath);
            command.command(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:+UseSerialGC",
                    "-XX:TieredStopAtLevel=1",
                    // From Java 24 on, the JVM would otherwise warn of Storm's and the libraries' ways in every output.
                    "--enable-native-access=ALL-UNNAMED",
                    "-Dsun.misc.unsafe.memory.access=allow",
                    // Makes the JDK name the fields that lead to a value which is not serializable.
                    "-Dsun.io.serialization.extendedDebugInfo=true",
                    "-Dsun.stderr.encoding=UTF-8",
                    "-Dstderr.encoding=UTF-8",
                    "-D" + ParentJvm.PID_PROPERTY + "="
                            + ProcessHandle.current().pid(),
                    "@" + arguments,
                    main.getName());
            return await(ParentJvm.serialize(request), timeout);
        }
    }

    private Result await(byte[] input, Duration timeout) throws IOException, InterruptedException {
        Output output = new Output();
        Process child = command.start();
        Thread pipes = new Thread(() -> exchange(child, input, output), "isobar-child-jvm");
        boolean ended;
        try {
            pipes.setDaemon(true);
            pipes.start();
            ended = child.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            child.descendants().forEach(ProcessHandle::destroyForcibly);
            // Process.destroyForcibly would also close the pipe, with output still unread.
            child.toHandle().destroyForcibly();
        }
        // Bounded, because an orphaned subprocess may hold the pipe open.
        pipes.join(2_000);
        return output.result(ended ? OptionalInt.of(child.exitValue()) : OptionalInt.empty());
    }

    private static void exchange(Process child, byte[] input, Output output) {
        try (OutputStream out = child.getOutputStream()) {
            out.write(input);
        } catch (IOException endedEarly) {
            // The child's output and exit status say why.
        }
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = child.getInputStream()) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                output.add(buffer, count);
            }
        } catch (IOException closed) {
            // Nothing more can be read.
        }
    }

    /** Separates the frames that {@link ParentJvm#answer} writes from whatever else the child prints. */
    private static final class Output {
        /** One char for each byte. */
        private final StringBuilder printed = new StringBuilder();

        private final ByteArrayOutputStream partialAnswer = new ByteArrayOutputStream();
        private final List<byte[]> answers = new ArrayList<>();

        synchronized void add(byte[] bytes, int count) {
            for (int i = 0; i < count; i++) {
                if (bytes[i] != '\n' || !takeFrame()) {
                    printed.append((char) Byte.toUnsignedInt(bytes[i]));
                }
            }
            if (printed.length() > 2 * MAX_PRINTED_BYTES) {
                printed.delete(0, printed.length() - MAX_PRINTED_BYTES);
            }
        }

        /** If the last line is a frame, moves it from the printed text to the answers. */
        private boolean takeFrame() {
            int start = printed.lastIndexOf("\n");
            String line = printed.substring(Math.max(0, start));
            if (!line.startsWith(ParentJvm.FRAME_START)) {
                return false;
            }
            printed.setLength(start);
            byte[] payload = Base64.getDecoder().decode(line.substring(ParentJvm.FRAME_START.length()));
            partialAnswer.writeBytes(payload);
            if (payload.length < ParentJvm.FRAME_PAYLOAD_BYTES) {
                answers.add(partialAnswer.toByteArray());
                partialAnswer.reset();
            }
            return true;
        }

        synchronized Result result(OptionalInt status) throws IOException {
            List<Object> objects = new ArrayList<>();
            for (byte[] answer : answers) {
                objects.add(ParentJvm.deserialize(new ByteArrayInputStream(answer)));
            }
            String end = printed.substring(Math.max(0, printed.length() - MAX_PRINTED_BYTES));
            return new Result(status, objects, new String(end.getBytes(ISO_8859_1), UTF_8));
        }
    }
}
