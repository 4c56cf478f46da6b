package dev.isobar.components.probe;

import java.util.List;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** One step of a fused bolt. A task's meter sees only the bolt, so each step reports its own work and what it emits. */
public final class StepMeter {
    private final ComponentMeter own;
    private final @Nullable InputMeter fusedInput;

    StepMeter(ComponentMeter own, @Nullable InputMeter fusedInput) {
        this.own = own;
        this.fusedInput = fusedInput;
    }

    /** Counts a row that the step received. Does nothing for the first step, whose input the task's meter counts. */
    public void took(List<?> values, TracedId id) {
        if (fusedInput != null) {
            fusedInput.passed(values, id);
        }
    }

    /**
     * Records the latency of a sampled row that represents {@code weight} rows. {@code entered} is the bolt's input
     * tuple.
     */
    public void timed(Tuple entered, long nanos, int weight) {
        InputMeter input =
                fusedInput == null ? own.input(entered.getSourceComponent(), entered.getSourceStreamId()) : fusedInput;
        input.timed(entered.getValues(), nanos, weight);
    }

    public OutputMeter output(String stream) {
        return own.output(stream);
    }
}
