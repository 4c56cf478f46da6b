package dev.isobar.engine.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Bytes;
import dev.isobar.api.Row;
import dev.isobar.engine.state.Codec;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Format 1 of checkpoints, as stores hold it. A change here strands users' state unless it comes with a migration. */
class StoredFormatTest {
    private static final String ID = "1CGhzGnDlhi+Wi82jJE/362dAskLbPswRWTdqGLHLaY";
    private static final String COUNT_OF_FIVE =
            "0600000003010000000600760061006c007500650073060000000101000000010061070000056e06"
                    + "00000003027fffffffffffffff0100000001006e020000000000000005";

    @Test
    void keysAndSplitsKeepTheirNumbers() {
        assertThat(KeyGroups.ofKey(Arrays.asList("shop", 7L, 0.5, true, Instant.ofEpochSecond(60, 1), null)))
                .isEqualTo(32);
        assertThat(new Lineage("shop-1-1700000000", "in", false).split("orders-0"))
                .isEqualTo(3668152549967865825L);
    }

    @Test
    void anEntryIsReadAndWrittenUnderTheSameId() {
        State stored = State.of(Map.of(ID, HexFormat.of().parseHex(COUNT_OF_FIVE)));
        State made = new State();
        made.table("values").put(KeyGroups.ofKey(List.of("a")), List.of("a"), List.of(Long.MAX_VALUE, "n", 5L));

        assertThat(stored.table("values").get(List.of("a"))).isEqualTo(List.of(Long.MAX_VALUE, "n", 5L));
        assertThat(made.takeChanges().written().get(ID)).asHexString().isEqualToIgnoringCase(COUNT_OF_FIVE);
    }

    @Test
    void decimalsDatesBytesAndRecordsKeepTheirBytes() {
        List<?> values = List.of(
                new BigDecimal("-1.50"),
                LocalDate.of(1970, 1, 3),
                Bytes.of(new byte[] {9}),
                new Row(List.of("a"), List.of(true)));

        assertThat(Codec.encode(new byte[0], values))
                .asHexString()
                .isEqualToIgnoringCase("0600000004" + "0900000002ff6a00000002" + "0a0000000000000002" + "0b0000000109"
                        + "0c" + "060000000101000000010061" + "06000000010401");
    }
}
