package dev.isobar.cluster.submit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkerPlatformTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3.0.0-SNAPSHOT | 17 |    | 25 | REQUIRED | false
            3.1.0          | 21 |    | 25 | REQUIRED | false
            3.1.0          | 26 |    | 26 | STATED   | false
            10.0           | 17 |    | 25 | REQUIRED | false
            2.8.9          | 17 |    | 17 | REQUIRED | false
            2.80.0         | 17 | 21 | 17 | REQUIRED | false
            2.8.3          | 21 |    | 21 | STATED   | false
            2.7.1          | 17 |    | 17 | ASSUMED  | true
            2.6.4          | 17 | 11 | 11 | LOGGED   | true
            2.6.4          | 17 | 21 | 17 | LOGGED   | false
            2.6.4          | 21 | 11 | 21 | STATED   | false
            2.4.0.7.1-12   | 17 |  8 |  8 | LOGGED   | true
            Unknown        | 17 |    | 17 | ASSUMED  | true
            """)
    void theJavaFollowsFromStormTheProfileAndTheLogs(
            String storm, int stated, Integer logged, int java, WorkerPlatform.Basis basis, boolean inDoubt) {
        WorkerPlatform workers = WorkerPlatform.of(
                StormVersion.parse(storm), stated, logged == null ? OptionalInt.empty() : OptionalInt.of(logged));

        assertThat(workers.java()).isEqualTo(java);
        assertThat(workers.basis()).isEqualTo(basis);
        assertThat(workers.mayLackLeastJava()).isEqualTo(inDoubt);
        assertThat(workers.describeJava()).contains("Java " + java);
    }
}
