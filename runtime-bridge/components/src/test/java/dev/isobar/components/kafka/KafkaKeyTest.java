package dev.isobar.components.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Bytes;
import dev.isobar.api.Row;
import dev.isobar.components.format.TextFormat;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class KafkaKeyTest {
    private static String keyOf(Object value) throws Exception {
        KafkaSink sink = new KafkaSink(new KafkaTopic("unused", "orders"), new TextFormat()).key("k");
        return new String(
                sink.message(new Row(List.of("k"), List.of(value)), row -> new byte[0])
                        .key(),
                UTF_8);
    }

    @Test
    void equalValuesAreOneKeyAndADoubleIsTheKeyThatTopicsHaveStored() throws Exception {
        assertThat(keyOf(new BigDecimal("10.00"))).isEqualTo("10");
        assertThat(keyOf(List.of(new BigDecimal("1.50")))).isEqualTo("[1.5]");
        assertThat(keyOf(Bytes.of(new byte[] {'a'}))).isEqualTo("a");
        assertThat(keyOf(12_345_678.9)).isEqualTo("1.23456789E7");
    }
}
