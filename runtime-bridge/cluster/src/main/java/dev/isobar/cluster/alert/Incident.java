package dev.isobar.cluster.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/**
 * What a rule tells of once when it begins, and once more when it is over.
 *
 * @param rule the rule's id
 * @param scope for a breach, its one topology. Otherwise the rule's, so that an outage is told once for a whole cluster
 */
public record Incident(String rule, RuleScope scope, Kind kind) {
    /** The names are stored. */
    public enum Kind {
        /** The rule's condition holds. */
        BREACH,
        /** The cluster cannot be read. */
        CLUSTER_UNSEEN,
        /** The cluster answers, and has no current numbers of a topology. */
        TOPOLOGY_UNSEEN
    }

    /** The same in the notices of its beginning and its end, in any process. */
    String key() {
        return UUID.nameUUIDFromBytes(String.join("\n", rule, scope.cluster(), scope.pattern(), kind.name())
                        .getBytes(UTF_8))
                .toString();
    }
}
