package dev.isobar.compiler.child;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Isobar, as the main class of a {@link ChildJvm} sees it. This class may use nothing but the JDK. */
public final class ParentJvm {
    static final String PID_PROPERTY = "isobar.parent.pid";

    /** A frame is this marker, a piece of an answer in Base64, and a line break. */
    static final String FRAME_START = "\n\0isobar-answer ";

    /**
     * Keeps a frame under 512 bytes, which POSIX writes to a pipe atomically, so that prints cannot land inside it. A
     * shorter payload ends an answer.
     */
    static final int FRAME_PAYLOAD_BYTES = 360;

    /** The child runs the user's code, so Isobar deserializes only plain values and this module's records. */
    private static final ObjectInputFilter MESSAGES =
            ObjectInputFilter.Config.createFilter("dev.isobar.compiler.**;java.lang.*;java.util.*;!*");

    private final OutputStream frames = new FileOutputStream(FileDescriptor.out);

    /** What a child does with its request. */
    public interface Job<R> {
        void run(R request, ParentJvm parent) throws Exception;
    }

    record Failure(String reason) implements Serializable {}

    private ParentJvm() {}

    /** Reads the request, runs the job and ends the JVM. If the job throws, prints the stack trace and exits with 1. */
    public static <R> void serve(Class<R> requestType, Job<R> job) {
        Thread watchdog = new Thread(ParentJvm::haltWithIsobar, "isobar-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
        // User code that closes System.out must not close the pipe for answers.
        System.setOut(new PrintStream(System.err, true, UTF_8) {
            @Override
            public void close() {}
        });
        try {
            job.run(requestType.cast(deserialize(System.in)), new ParentJvm());
            exit(0);
        } catch (Throwable e) {
            Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
        } finally {
            exit(1);
        }
    }

    /** Sends an answer at once, so that it arrives even if the JVM is killed later. A job may send many. */
    public synchronized void answer(Serializable answer) {
        try {
            byte[] bytes = serialize(answer);
            for (int from = 0; from <= bytes.length; from += FRAME_PAYLOAD_BYTES) {
                byte[] payload = Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + FRAME_PAYLOAD_BYTES));
                frames.write((FRAME_START + Base64.getEncoder().encodeToString(payload) + "\n").getBytes(US_ASCII));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reports a failure, in words for the user. The job goes on. */
    public void fail(String reason) {
        answer(new Failure(reason));
    }

    /** Ends this JVM and its subprocesses. Skips shutdown hooks, since the user's may wait for a cluster. */
    public static void exit(int status) {
        System.err.flush();
        halt(status);
    }

    private static void halt(int status) {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().halt(status);
    }

    /** Polls, because a thread blocked on a pipe delays every JVM exit by 300 ms. */
    private static void haltWithIsobar() {
        Optional<ProcessHandle> isobar = ProcessHandle.of(Long.getLong(PID_PROPERTY));
        Optional<ProcessHandle> parent = ProcessHandle.current().parent();
        // A killed Isobar counts as alive until it is reaped, but its children get a new parent at once.
        while (isobar.filter(ProcessHandle::isAlive).isPresent()
                && ProcessHandle.current().parent().equals(parent)) {
            LockSupport.parkNanos(100_000_000);
        }
        halt(1);
    }

    static byte[] serialize(Serializable message) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(message);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("BanSerializableRead") // The filter limits the classes.
    static Object deserialize(InputStream bytes) throws IOException {
        ObjectInputStream in = new ObjectInputStream(bytes);
        in.setObjectInputFilter(MESSAGES);
        try {
            return in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }
}
