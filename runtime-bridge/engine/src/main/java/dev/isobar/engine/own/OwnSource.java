package dev.isobar.engine.own;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Checks the user's source against the drawing's fields, types and positions. Each call of {@link #open} constructs a new
 * instance.
 */
public final class OwnSource implements Source {
    private static final long serialVersionUID = 1;

    private final OwnClass<Source> type;
    private final Outputs outputs;
    private final Positions positions;
    private final @Nullable Double rate;
    private final int maxReplays;
    private final Map<String, String> spoutConfig;

    public OwnSource(OwnClass<Source> type, Outputs outputs, Positions positions) {
        this.type = type;
        this.outputs = outputs;
        this.positions = positions;
        Source sample = type.sample();
        type.expect("streams", "the fields", sample.fields(), outputs.fields());
        type.expect("positions", "the positions", sample.positions(), positions);
        this.rate = sample.rate().stream().boxed().findFirst().orElse(null);
        this.maxReplays = sample.maxReplays();
        this.spoutConfig = Map.copyOf(sample.spoutConfig());
    }

    @Override
    public List<String> fields() {
        return outputs.fields();
    }

    @Override
    public Positions positions() {
        return positions;
    }

    @Override
    public OptionalDouble rate() {
        return rate == null ? OptionalDouble.empty() : OptionalDouble.of(rate);
    }

    @Override
    public int maxReplays() {
        return maxReplays;
    }

    @Override
    public Map<String, String> spoutConfig() {
        return spoutConfig;
    }

    @Override
    public Records open(Task task, Start start) throws IOException {
        Records records = type.make(task.secrets()).open(task, start);
        return new Records() {
            @Override
            public Optional<Item> next() throws IOException {
                Optional<Item> item = records.next();
                return item.orElse(null) instanceof Good good && !outputs.needsNoChange(good.values())
                        ? Optional.of(checked(good))
                        : item;
            }

            @Override
            public void commit(String split, long position) {
                records.commit(split, position);
            }

            @Override
            public void acked(Origin origin) {
                records.acked(origin);
            }

            @Override
            public List<Lag> lag(Map<String, Long> acked) throws IOException {
                return records.lag(acked);
            }

            @Override
            public void close() throws IOException {
                records.close();
            }
        };
    }

    private Item checked(Good good) {
        try {
            return new Good(
                    good.origin(), good.split(), good.position(), outputs.checked(Step.DEFAULT_STREAM, good.values()));
        } catch (IllegalArgumentException e) {
            return new Bad(
                    good.origin(),
                    good.split(),
                    good.position(),
                    String.valueOf(e.getMessage()),
                    good.values().toString());
        }
    }
}
