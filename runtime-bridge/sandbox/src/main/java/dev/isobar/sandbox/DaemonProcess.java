package dev.isobar.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.AtomicFile;
import dev.isobar.api.process.ClassPaths;
import dev.isobar.api.process.SearchPath;
import dev.isobar.sandbox.access.Loopback;
import dev.isobar.sandbox.daemon.Control;
import dev.isobar.sandbox.daemon.DaemonMain;
import dev.isobar.sandbox.daemon.Jvm;
import dev.isobar.sandbox.daemon.SandboxLayout;
import dev.isobar.sandbox.daemon.SandboxTimings;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Isobar's handle on the daemon's JVM. The daemon ends when the pipe to its standard input closes, however Isobar ends.
 */
final class DaemonProcess implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DaemonProcess.class);
    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(2);
    private static final Duration EXIT_TIMEOUT = Duration.ofSeconds(5);
    private static final int QUOTED_LINES = 30;
    private static final int QUOTED_LINE_LENGTH = 300;

    private final Process process;
    private final Path log;

    /** An answer for each request, then an empty value when the daemon has ended. */
    private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();

    private int unanswered = 1;

    private DaemonProcess(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    static DaemonProcess launch(StormLibraries libraries, SandboxLayout layout, SandboxTimings timings)
            throws IOException {
        // For the daemon alone: a worker gets the API from its topology's jar.
        Path api = ClassPaths.homeOf(AtomicFile.class);
        Path classPath = layout.state().resolve("class-path");
        ClassPaths.writeArgumentFile(
                classPath,
                Stream.concat(libraries.daemon().stream(), Stream.of(libraries.ownCode(), api, layout.conf()))
                        .toList());
        List<String> command = new ArrayList<>(List.of(Jvm.executable()));
        command.addAll(Jvm.options());
        command.addAll(ownNameOptions(layout));
        command.addAll(List.of(
                "-Xmx512m",
                "-Djava.net.preferIPv4Stack=true",
                "-Dlog4j.configurationFile=classpath:dev/isobar/sandbox/daemon/log4j2.xml",
                "-Dstorm.home=" + libraries.home(),
                "-Dstorm.log.dir=" + layout.root(),
                "@" + layout.root().relativize(classPath),
                DaemonMain.class.getName(),
                layout.root().toString(),
                timings.name()));
        ProcessBuilder builder = SearchPath.ofThisMachine()
                .applyTo(new ProcessBuilder(command))
                .directory(layout.root().toFile())
                .redirectError(Redirect.appendTo(layout.daemonLog().toFile()));
        // The Supervisor builds the workers' class path from these two and storm.home.
        builder.environment().put("STORM_CONF_DIR", layout.conf().toString());
        builder.environment().put("STORM_EXT_CLASSPATH", libraries.ownCode().toString());

        DaemonProcess daemon = new DaemonProcess(builder.start(), layout.daemonLog());
        Thread reader = new Thread(daemon::readAnswers, "sandbox-answers");
        reader.setDaemon(true);
        reader.start();
        return daemon;
    }

    /**
     * Nimbus looks up the machine's name whatever its settings say, and does not start where that name has no address.
     * On such a machine the daemon gets a hosts file of its own.
     */
    private static List<String> ownNameOptions(SandboxLayout layout) throws IOException {
        try {
            InetAddress.getLocalHost();
            return List.of();
        } catch (UnknownHostException unresolved) {
            // The message starts with the name, which Java exposes nowhere else.
            String name = String.valueOf(unresolved.getMessage()).split(":", 2)[0];
            Path hosts = Files.writeString(layout.state().resolve("hosts"), Loopback.HOST + " localhost " + name);
            return List.of("-Djdk.net.hosts.file=" + layout.root().relativize(hosts));
        }
    }

    /** Waits for the daemons to be ready, and gives Nimbus's port. */
    synchronized int awaitStart() throws IOException, InterruptedException {
        return Integer.parseInt(awaitAnswer("The sandbox did not start"));
    }

    /** Sends one of {@link Control}'s requests, and waits until it is done. */
    synchronized void ask(String request, String failure) throws IOException, InterruptedException {
        try {
            process.getOutputStream().write((request + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new IOException(failure + ": it has ended." + logEnd(), e);
        }
        unanswered++;
        awaitAnswer(failure);
    }

    boolean isAlive() {
        return process.isAlive();
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    /** Waits even on an interrupted thread, since that is how a cancelled start gets here. */
    @Override
    public void close() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            LOG.debug("The daemon had ended already", e);
        }
        if (!awaitExit()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            awaitExit();
        }
    }

    private boolean awaitExit() {
        return process.onExit()
                .thenApply(ended -> true)
                .completeOnTimeout(false, EXIT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private void readAnswers() {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(Control.DONE)) {
                    answers.add(Optional.of(line.substring(Control.DONE.length())));
                }
            }
        } catch (IOException e) {
            LOG.debug("Lost the pipe from the daemon", e);
        } finally {
            answers.add(Optional.empty());
        }
    }

    /** Skips the answers to requests whose callers were interrupted. */
    private String awaitAnswer(String failure) throws IOException, InterruptedException {
        while (true) {
            Optional<String> answer = answers.poll(ANSWER_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            if (answer == null) {
                throw new IOException(failure + " within " + ANSWER_TIMEOUT.toMinutes() + " minutes." + logEnd());
            }
            if (answer.isEmpty()) {
                answers.add(answer);
                throw new IOException(failure + ": it ended with exit status " + process.waitFor() + "." + logEnd());
            }
            unanswered--;
            if (unanswered == 0) {
                return answer.get();
            }
        }
    }

    /** Leaves out stack frames, which would crowd out the messages. */
    private String logEnd() {
        try {
            List<String> lines = new String(Files.readAllBytes(log), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("\t"))
                    .map(line -> StringUtils.abbreviate(line, QUOTED_LINE_LENGTH))
                    .toList();
            return " The end of " + log + ":\n"
                    + String.join("\n", lines.subList(Math.max(0, lines.size() - QUOTED_LINES), lines.size()));
        } catch (IOException e) {
            return " Its log cannot be read: " + e;
        }
    }
}
