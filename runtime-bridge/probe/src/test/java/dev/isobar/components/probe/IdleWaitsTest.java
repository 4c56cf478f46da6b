package dev.isobar.components.probe;

import static org.assertj.core.api.Assertions.assertThat;

import com.codahale.metrics.Gauge;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class IdleWaitsTest {
    @Test
    void aWaitCountsAsIdleWhileItLasts() throws InterruptedException {
        ExecutorClock clock = new ExecutorClock(true);
        long from = clock.waitBegins(false);
        Thread.sleep(5);
        long soFar = System.nanoTime() - from;

        assertThat(clock.idleNanos()).isBetween(soFar, System.nanoTime() - from);

        clock.waited(from, false);
        long whole = clock.idleNanos();
        long blockedFrom = clock.waitBegins(true);
        Thread.sleep(5);

        assertThat(whole).isBetween(soFar, blockedFrom - from);
        assertThat(clock.idleNanos()).isEqualTo(whole);
    }

    @Test
    void theQueueOfASleepingBoltIsPolledForIt() throws InterruptedException {
        QueueWatcher queues = new QueueWatcher();
        QueueWatcher.Sleeper sleeper = queues.add(TimeUnit.MILLISECONDS.toNanos(16));
        assertThat(sleeper.sleep()).as("with no queue yet").isFalse();
        CountDownLatch polled = new CountDownLatch(1);
        Gauge<Integer> oneTuple = () -> {
            polled.countDown();
            return 1;
        };
        queues.watch(() -> List.of(oneTuple));

        assertThat(polled.await(50, TimeUnit.MILLISECONDS))
                .as("while it is awake")
                .isFalse();
        for (int tries = 0; tries < 100 && polled.getCount() > 0; tries++) {
            assertThat(sleeper.sleep()).isTrue();
        }
        assertThat(polled.getCount()).isZero();
    }
}
