package dev.isobar.components;

import static dev.isobar.components.testing.Given.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import dev.isobar.api.window.ValueOrder;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.aggregate.Aggregate;
import dev.isobar.components.count.RunningCount;
import dev.isobar.components.deduplicate.Deduplicate;
import dev.isobar.components.join.Join;
import dev.isobar.components.testing.RandomValues;
import dev.isobar.engine.checkpoint.UncheckpointedStep;
import dev.isobar.engine.host.ValueSerializers;
import dev.isobar.engine.state.Codec;
import dev.isobar.engine.state.Hashes;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.Config;
import org.apache.storm.serialization.KryoValuesDeserializer;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Values of every type in checkpoints, between workers, and as keys. */
class AnyValueTest {
    private final KryoValuesSerializer sender = new KryoValuesSerializer(config());
    private final KryoValuesDeserializer receiver = new KryoValuesDeserializer(config());

    private static Map<String, Object> config() {
        Map<String, Object> config = Utils.readDefaultConfig();
        Config.registerDecorator(config, ValueSerializers.class);
        return config;
    }

    @Property(seed = "5", tries = 300)
    void anyValueComesBackEqualFromACheckpointAndFromAnotherWorker(@ForAll long seed) throws Exception {
        RandomValues random = new RandomValues(seed);
        Row row = random.row(random.fields(3));
        List<Object> values = row.selectPlain(row.fields());

        List<?> restored = Codec.decode(ByteBuffer.wrap(Codec.encode(new byte[0], values)));
        List<?> received = receiver.deserialize(sender.serialize(values));

        assertThat(List.of(restored, received, Codec.copy("all", values))).containsOnly(values);
        assertThat(Hashes.of(Row.asKey(received))).isEqualTo(Hashes.of(values));
        assertThat(ValueOrder.compare(Row.asKey(restored), values)).isZero();
    }

    @Test
    void decimalsDatesAndTimestampsTravelWithoutJavaSerialization() {
        List<Object> values = List.of(new BigDecimal("0.00"), LocalDate.MIN, Instant.ofEpochSecond(-1, 999_999_999));

        byte[] sent = sender.serialize(values);

        assertThat(receiver.deserialize(sent)).isEqualTo(values);
        assertThat(new String(sent, ISO_8859_1)).doesNotContain("java.");
    }

    @Test
    void theListsThatTheJdkMakesReachAnotherWorker() {
        List<Object> values = List.of(
                List.of(List.of(1L), List.of(2L)),
                Arrays.asList("a", null),
                Stream.of(1L, null).toList());

        assertThat(receiver.deserialize(sender.serialize(values))).isEqualTo(values);
    }

    @Test
    void aListThatHoldsItselfIsNotCheckpointed() {
        List<Object> loop = new ArrayList<>();
        loop.add(loop);

        assertThatThrownBy(() -> row("k", loop).selectKey(List.of("k"))).hasMessageEndingWith("cannot be checkpointed");
    }

    static Stream<Function<String, Object>> keys() {
        return Stream.of(BigDecimal::new, text -> List.of(row("price", new BigDecimal(text))));
    }

    @ParameterizedTest
    @MethodSource("keys")
    void decimalsOfEqualValueAreOneKey(Function<String, Object> key) throws Exception {
        List<String> k = List.of("k");
        List<String> left = List.of("k", "a");
        Row first = row("k a", key.apply("10.0"), "first");
        Row second = row("k a", key.apply("10.00"), "second");
        Object canonical = key.apply("10");
        KeyedStep deduplicate = new Deduplicate(left, k, Duration.ofDays(1));
        WindowedStep count = new WindowedStep(k, Windowing.wholeInput(), new Aggregate(left).count("n"));
        WindowedStep join =
                new WindowedStep(k, Windowing.wholeInput(), new Join(left, List.of("k", "b"), Join.Unmatched.NONE));

        assertThat(Hashes.of(first.select(k))).isEqualTo(Hashes.of(second.select(k)));
        assertThat(run(UncheckpointedStep.of(new RunningCount(k, "n")), first, second))
                .containsExactly(List.of(canonical, 1L), List.of(canonical, 2L));
        assertThat(run(UncheckpointedStep.of(deduplicate), first, second)).containsExactly(first.values());
        assertThat(run(UncheckpointedStep.of(count), first, second)).containsExactly(List.of(canonical, 2L));
        assertThat(run(UncheckpointedStep.of(join), first, row("k b", key.apply("10.000"), "other")))
                .containsExactly(List.of(key.apply("10.0"), "first", "other"));
    }

    private static List<List<?>> run(Step step, Row... rows) throws Exception {
        List<List<?>> out = new ArrayList<>();
        step.open(Task.alone("test"));
        for (Row row : rows) {
            step.apply(row, (stream, values) -> out.add(values));
        }
        step.finish((stream, values) -> out.add(values));
        return out;
    }
}
