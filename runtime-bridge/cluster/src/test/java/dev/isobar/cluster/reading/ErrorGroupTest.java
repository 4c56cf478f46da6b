package dev.isobar.cluster.reading;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ErrorGroupTest {

    private static ReportedError error(int second, String input, String frame) {
        String trace = """
                java.lang.RuntimeException: wrapped
                \tat org.apache.storm.utils.Utils$1.run(Utils.java:413)
                Caused by: java.lang.NumberFormatException: For input string: "%s"
                \tat java.base/java.lang.Integer.parseInt(Integer.java:668)
                \tat %s
                """.formatted(input, frame);
        return new ReportedError(Instant.ofEpochSecond(second), trace, Optional.empty());
    }

    @Test
    void groupsByTheInnermostExceptionAndItsPlaceWhateverTheMessage() {
        ReportedError first = error(1, "a", "demo.Parse.age(Parse.java:10)");
        ReportedError elsewhere = error(2, "a", "demo.Parse.year(Parse.java:20)");
        ReportedError again = error(3, "b", "demo.Parse.age(Parse.java:10)");

        assertThat(ErrorGroup.of(List.of(first, elsewhere, again)))
                .containsExactly(
                        new ErrorGroup(
                                "java.lang.NumberFormatException: For input string: \"b\"", List.of(again, first)),
                        new ErrorGroup("java.lang.NumberFormatException: For input string: \"a\"", List.of(elsewhere)));
    }
}
