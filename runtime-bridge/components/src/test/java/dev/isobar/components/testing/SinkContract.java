package dev.isobar.components.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Sink.TransactionalWriter;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;

/** The promises of a {@link TransactionalWriter}, each checked on a sink that starts empty and adds rows of one number, n. */
public final class SinkContract {
    private final Sink sink;
    private final Callable<List<Long>> written;
    private final String name = UUID.randomUUID() + ".card";

    /** {@code written} reads the numbers back from the service, in order. */
    public SinkContract(Sink sink, Callable<List<Long>> written) {
        this.sink = sink;
        this.written = written;
    }

    public static TransactionalWriter open(Sink sink) throws IOException {
        return (TransactionalWriter) sink.open(Given.TASK);
    }

    public static List<Long> numbers(long first, long last) {
        return LongStream.rangeClosed(first, last).boxed().toList();
    }

    public static List<Row> rows(long first, long last) {
        return numbers(first, last).stream().map(n -> Given.row("n", n)).toList();
    }

    public void commitsUnderTheLastClaimAndFencesEarlierOnes() throws Exception {
        String longest = (name + "x".repeat(200)).substring(0, 200);
        try (TransactionalWriter old = open(sink);
                TransactionalWriter successor = open(sink)) {
            assertThat(old.claim(name)).isZero();
            assertThat(old.commit(1, rows(1, 10_000))).isEmpty();
            assertThat(old.commit(2, List.of())).isEmpty();

            assertThat(successor.claim(name)).isEqualTo(2);
            assertThat(successor.claim(name.replace("card", "Card"))).isZero();
            assertThat(successor.claim(longest)).isZero();
            assertThatThrownBy(() -> old.commit(3, rows(-5, -1)))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("another worker has taken over");

            try (TransactionalWriter sibling = open(sink)) {
                assertThat(sibling.claim(name)).isEqualTo(2);
                assertThat(successor.commit(7, rows(10_001, 10_002))).isEmpty();
                assertThat(sibling.claim(longest)).isEqualTo(7);
            }
        }
        assertThat(written.call()).isEqualTo(numbers(1, 10_002));
    }

    /** Three tasks take over from one that is still writing. */
    public void racingClaimsAllLearnWhatWasCommitted() throws Exception {
        CountDownLatch writing = new CountDownLatch(3);
        List<Long> answers = Race.of(4, thread -> {
            try (TransactionalWriter writer = open(sink)) {
                if (thread == 0) {
                    writer.claim(name);
                    assertThatThrownBy(() -> {
                                for (long batch = 1; ; batch++) {
                                    writer.commit(batch, rows(batch * 20 - 19, batch * 20));
                                    writing.countDown();
                                }
                            })
                            .isInstanceOf(IOException.class);
                    return 0L;
                }
                assertThat(writer.claim(name + ".new")).isZero();
                writing.await();
                return writer.claim(name);
            } finally {
                // So that nobody waits for a writer that has failed.
                while (thread == 0 && writing.getCount() > 0) {
                    writing.countDown();
                }
            }
        });
        long last = answers.get(1);
        assertThat(last).isGreaterThanOrEqualTo(3);
        assertThat(answers).containsExactly(0L, last, last, last);
        assertThat(written.call()).isEqualTo(numbers(1, last * 20));
    }

    public void aClaimsAnswerOutlivesARestart(Await.Check stop, Await.Check start) throws Exception {
        try (TransactionalWriter writer = open(sink)) {
            writer.claim(name);
            writer.commit(1, rows(1, 3));
        }
        stop.run();
        start.run();
        Await.until(() -> {
            try (TransactionalWriter writer = open(sink)) {
                writer.claim(name);
            }
        });
        try (TransactionalWriter writer = open(sink)) {
            assertThat(writer.claim(name)).isEqualTo(1);
            writer.commit(2, rows(4, 6));
        }
        assertThat(written.call()).isEqualTo(numbers(1, 6));
    }
}
