package dev.isobar.engine.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class StateMemoryTest {
    private static final int MEGABYTE = 1 << 20;

    @Test
    void aStateThatHasSpilledTakesNoMoreLargeBuffersFromTheHeap() throws IOException {
        StateMemory memory = new StateMemory(held -> MEGABYTE);
        try {
            StateMemory.Block first = memory.allocate(MEGABYTE);
            memory.allocate(MEGABYTE);
            memory.release(first);
            memory.allocate(MEGABYTE);

            assertThat(memory.onHeap()).isZero();
            assertThat(memory.onDisk()).isEqualTo(2L * MEGABYTE);
        } finally {
            memory.deleteFiles();
        }
    }
}
