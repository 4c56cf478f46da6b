package dev.isobar.compiler.child;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.process.ClassPaths;
import java.io.File;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class ChildJvmTest {

    @TempDir
    Path folder;

    /** The child's main class. */
    public static final class Child {
        private Child() {}

        public static void main(String[] args) {
            ParentJvm.serve(String.class, (request, parent) -> {
                switch (request) {
                    case "noisy" -> {
                        System.out.print("x".repeat(3 << 20));
                        System.out.close();
                        for (String answer : answers()) {
                            parent.answer(answer);
                            System.err.print("é");
                        }
                        parent.fail("why");
                    }
                    case "class path" -> parent.answer(System.getProperty("java.class.path"));
                    case "throw" -> throw new IllegalStateException("broken");
                    case "foreign" -> parent.answer(InetAddress.getLoopbackAddress());
                    case "nest" ->
                        new ChildJvm(
                                        Child.class,
                                        List.of(
                                                ClassPaths.homeOf(ChildJvm.class),
                                                ClassPaths.homeOf(ClassPaths.class),
                                                ClassPaths.homeOf(PathUtils.class)))
                                .run("hang", Duration.ofMinutes(2));
                    default -> {
                        Files.move(
                                Files.writeString(
                                        Path.of("draft"),
                                        String.valueOf(ProcessHandle.current().pid())),
                                Path.of("pid"));
                        Thread.sleep(300_000);
                    }
                }
            });
        }

        /** From one frame to several, with every remainder. */
        static List<String> answers() {
            return IntStream.range(0, 800)
                    .mapToObj(length -> "é" + "a".repeat(length))
                    .toList();
        }
    }

    private ChildJvm child() {
        List<Path> classPath = Stream.of(ChildJvm.class, ClassPaths.class, PathUtils.class)
                .map(ClassPaths::homeOf)
                .toList();
        return new ChildJvm(Child.class, classPath).in(folder, Map.of());
    }

    /** Linux takes 128 KB in one argument, and Windows a quarter of that in the whole line. */
    @Test
    void aClassPathTooLongForACommandLineArrivesWhole() throws Exception {
        List<Path> classPath = Stream.concat(
                        Stream.of(ClassPaths.homeOf(ChildJvm.class)),
                        IntStream.range(0, 3_000)
                                .mapToObj(n -> folder.resolve("it's #" + n + " of my\new @libraries.jar")))
                .toList();

        String seen = new ChildJvm(Child.class, classPath)
                .runOrFail("class path", "It failed")
                .first(String.class);

        assertThat(seen).hasSizeGreaterThan(128 << 10);
        assertThat(Stream.of(seen.split(File.pathSeparator, -1))
                        .map(Path::of)
                        .toList()
                        .subList(0, classPath.size()))
                .isEqualTo(classPath);
    }

    private ProcessHandle awaitHangingChild() throws Exception {
        while (Files.notExists(folder.resolve("pid"))) {
            Thread.sleep(20);
        }
        return ProcessHandle.of(Long.parseLong(Files.readString(folder.resolve("pid"))))
                .orElseThrow();
    }

    @Test
    void answersStayApartFromPrintsOfWhichOnlyTheEndIsKept() throws Exception {
        ChildJvm.Result result = child().runOrFail("noisy", "It failed");

        assertThat(result.all(String.class)).isEqualTo(Child.answers());
        assertThat(result.failure()).contains("why");
        assertThat(result.printed()).isEqualTo("x".repeat((1 << 20) - 1600) + "é".repeat(800));
    }

    @Test
    void aJobThatThrowsFailsWithItsStackTrace() {
        assertThatThrownBy(() -> child().runOrFail("throw", "It failed"))
                .hasMessageStartingWith("It failed.\n")
                .hasMessageContaining("Exception in thread \"main\" java.lang.IllegalStateException: broken");
    }

    @Test
    void anAnswerOfAnUnexpectedClassIsRefused() {
        assertThatThrownBy(() -> child().runOrFail("foreign", "It failed")).hasMessageContaining("REJECTED");
    }

    @Test
    void aCancelEndsTheChild() throws Exception {
        FutureTask<?> job = new FutureTask<>(() -> child().run("hang", Duration.ofMinutes(2)));
        new Thread(job).start();
        ProcessHandle hanging = awaitHangingChild();

        job.cancel(true);

        assertThat(hanging.onExit()).succeedsWithin(30, TimeUnit.SECONDS);
    }

    @Test
    void aChildEndsWhenItsParentIsKilled() throws Exception {
        FutureTask<?> job = new FutureTask<>(() -> child().run("nest", Duration.ofMinutes(2)));
        new Thread(job).start();
        ProcessHandle hanging = awaitHangingChild();

        hanging.parent().orElseThrow().destroyForcibly();

        // Where nothing reaps orphans, an ended process stays listed, but without its command.
        while (hanging.isAlive() && hanging.info().command().isPresent()) {
            Thread.sleep(20);
        }
    }
}
