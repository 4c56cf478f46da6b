package dev.isobar.cluster.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TupleFilterTest {
    private static final TappedTuple ORDER = new TappedTuple(
            Instant.EPOCH,
            List.of("id", "city"),
            List.of(new TappedTuple.Value("long", "4711"), new TappedTuple.Value("string", "New York")),
            false,
            Optional.empty(),
            OptionalLong.empty());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                      | true  | {}
            471 york                | true  | {}
            id=471                  | false | {0=471}
            city="new york" id=4711 | true  | {0=4711, 1=new york}
            "york new"              | false | {}
            city="new               | false | {1="new}
            town=4711               | false | {}
            """)
    void wordsMatchAnywhereAndOnlyWholeValuesGoToTheWorkers(String text, boolean matches, String wholeValues) {
        TupleFilter filter = TupleFilter.parse(text);

        assertThat(filter.matches(ORDER)).isEqualTo(matches);
        assertThat(filter.wholeValues(ORDER.fields())).hasToString(wholeValues);
    }
}
