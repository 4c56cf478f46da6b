package dev.isobar.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.file.ConfigText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsInConfigTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis.auth                | hunter2                           | true
            db.password               | 1234                              | true
            db                        | {pool: [{password: hunter2}]}     | true
            command                   | [run, --token, hunter2]           | true
            topology.worker.childopts | -Xmx1g -Dtrust.password=hunter2   | true
            queue                     | amqp://me:hunter2@h               | true
            queue                     | amqp://me:${secret:queue}@h       | false
            db                        | {password: "${secret:db}"}        | false
            topology.auto-credentials | [org.apache.storm.AutoTGT]        | false
            """)
    void aSecretThatIsSpelledOutGetsAWarning(String key, String value, boolean warns) throws Exception {
        List<Problem> problems = new ArrayList<>();

        ConfigChecks.check(
                Optional.empty(),
                new Settings(Map.of(key, ConfigText.parse(value))),
                new Parameters(Topology.empty("shop"), Bindings.defaults(Path.of(""))),
                true,
                problems);

        assertThat(problems.stream().map(Problem::message).toList())
                .isEqualTo(
                        warns ? List.of("Anyone who can see Storm UI or a worker's log can read " + key) : List.of());
    }
}
