package dev.isobar.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowTest {
    @Test
    void fieldsAreSelectedInAnyOrderAndMoreThanOnce() {
        Row row = new Row(List.of("a", "b", "c"), List.of(1L, 2L, 3L));

        assertThat(row.select(List.of("c", "c", "a", "b", "a", "c"))).containsExactly(3L, 3L, 1L, 2L, 1L, 3L);
    }

    @Test
    void leavingFieldsOutReadsEachNameAtMostTwice() {
        int width = 1_000;
        AtomicInteger reads = new AtomicInteger();
        List<String> names = new AbstractList<>() {
            @Override
            public String get(int index) {
                reads.incrementAndGet();
                return "c" + index;
            }

            @Override
            public int size() {
                return width;
            }
        };
        Row row = new Row(names, IntStream.range(0, width).boxed().toList());
        List<Integer> odd =
                IntStream.range(0, width).filter(i -> i % 2 == 1).boxed().toList();

        assertThat(row.select(odd.stream().map(i -> "c" + i).toList())).isEqualTo(odd);
        assertThat(reads.get()).isLessThanOrEqualTo(2 * width);
    }
}
