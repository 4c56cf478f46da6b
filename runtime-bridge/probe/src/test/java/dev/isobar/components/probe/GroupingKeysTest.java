package dev.isobar.components.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.apache.storm.generated.Grouping;
import org.junit.jupiter.api.Test;

class GroupingKeysTest {
    private static final ComponentMeter.Source FROM = new ComponentMeter.Source("in", "default");

    private static List<String> keys(String plan, String to) {
        return GroupingKeys.of(Grouping.custom_serialized(new byte[0]), FROM, to, Map.of("isobar.plan", plan));
    }

    @Test
    void theKeyOfAWireThatIsDealtByKeyGroupComesFromThePlan() {
        String plan = """
                {"cards": [], "regrouped": [
                  {"from": "in", "stream": "default", "to": "sink", "grouping": "shuffle", "fields": [], "key": null},
                  {"from": "in", "stream": "default", "to": "count", "grouping": "fields", "fields": ["a"], "key": ["a", "b"]}]}""";

        assertThat(keys(plan, "count")).containsExactly("a", "b");
        assertThat(keys(plan, "sink")).isEmpty();
        assertThat(keys(plan, "other")).isEmpty();
        assertThat(keys("{\"version\": 2, " + plan.substring(1), "count")).isEmpty();
        assertThat(keys("{\"regrouped\": [", "count")).isEmpty();
    }
}
