package dev.isobar.compiler.generate;

import dev.isobar.model.Grouping;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.UpstreamCards;
import dev.isobar.model.declaration.ComponentType;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/**
 * Decides which wires may carry bundles of records. None does that leads to a Storm bolt of the user's: such a bolt expects one
 * record to a tuple, and in failing or holding one it would do so for all that were bundled with it.
 */
final class BundledWires {
    /** The groupings that choose a task from the record alone, or by chance. */
    private static final Set<Grouping.Kind> KNOWN = EnumSet.of(
            Grouping.Kind.SHUFFLE,
            Grouping.Kind.LOCAL_OR_SHUFFLE,
            Grouping.Kind.NONE,
            Grouping.Kind.FIELDS,
            Grouping.Kind.GLOBAL,
            Grouping.Kind.ALL);

    private final CheckedTopology checked;
    private final Regrouping regrouping;
    private final boolean on;
    private final Set<String> takingSingleRecords = new HashSet<>();

    BundledWires(CheckedTopology checked, Regrouping regrouping) {
        this.checked = checked;
        this.regrouping = regrouping;
        // Without acks, nothing would bound the records in the queues.
        this.on = checked.config().allowsBundles()
                && checked.hasAckers()
                && checked.backWires().isEmpty();
        for (CheckedComponent card : checked.components().values()) {
            if (card.isRaw()) {
                takingSingleRecords.add(card.id());
                UpstreamCards.of(checked, card).between().forEach(step -> takingSingleRecords.add(step.id()));
            }
        }
    }

    boolean contains(Wire wire) {
        return on
                && !takingSingleRecords.contains(wire.to())
                && !checked.component(wire.from()).orElseThrow().isRaw()
                && !wire.stream().equals(ComponentType.ERRORS_STREAM)
                && (KNOWN.contains(wire.grouping().kind())
                        || regrouping.of(wire).isPresent());
    }
}
