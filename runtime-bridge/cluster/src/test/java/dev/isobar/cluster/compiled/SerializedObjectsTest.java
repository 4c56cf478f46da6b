package dev.isobar.cluster.compiled;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ObjectInputStream;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class SerializedObjectsTest {
    @SuppressWarnings("unused") // Its fields are read from its bytes.
    private static final class Sample implements Serializable {
        private static final long serialVersionUID = 1;

        private final String url = "x".repeat(70_000);
        private final int unset = 0;
        private final double[] weights = {1, 2};
        private final TimeUnit unit = TimeUnit.DAYS;
        private final Instant since = Instant.EPOCH;
        private final Class<?> type = String.class;
        private final HashMap<String, Object> around = new HashMap<>(Map.of("self", this));
        private final ArrayList<String> words = new ArrayList<>(List.of("a", "b"));

        private void readObject(ObjectInputStream in) {
            throw new AssertionError("It was deserialized");
        }
    }

    @Test
    void anObjectIsDescribedAndNeverMade() {
        SerializedObjects.Instance sample =
                SerializedObjects.read(Utils.javaSerialize(new Sample())).get(0);

        assertThat(sample.className).isEqualTo(Sample.class.getName());
        assertThat(sample.ownFields).containsExactly("around", "since", "type", "unit", "url", "weights", "words");
        assertThat(sample.field("words").orElseThrow().items(String.class)).containsExactly("a", "b");
    }

    @Test
    void damagedOrDeepBytesGiveWhatCouldBeRead() {
        byte[] sound = Utils.javaSerialize(new Sample());
        Random random = new Random(7);
        for (int round = 0; round < 2_000; round++) {
            byte[] damaged = sound.clone();
            damaged[random.nextInt(1_000)] = (byte) random.nextInt();
            assertThat(SerializedObjects.read(damaged)).hasSizeLessThan(10);
        }
        List<Object> nested = new ArrayList<>();
        for (int depth = 0; depth < 450; depth++) {
            nested = new ArrayList<>(List.of(nested));
        }
        assertThat(SerializedObjects.read(Utils.javaSerialize(nested))).hasSizeBetween(100, 449);
    }
}
