package dev.isobar.engine.redrive;

import dev.isobar.api.Source;
import dev.isobar.components.probe.protocol.RunAncestry;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.Lineage;
import dev.isobar.engine.deployment.ParentState;
import dev.isobar.engine.host.ReleasedResults;
import dev.isobar.engine.host.SourceOffsets;
import dev.isobar.engine.state.KeyGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Builds a run's first {@link RedriveLedger}: that of the run whose state it takes over, and where this run resumes. */
record LedgerInheritance(Map<String, Source> sources) implements Checkpoints.Inheritance {
    @Override
    public Map<String, byte[]> from(ParentState ledger) throws IOException {
        Map<Lineage, Source.Positions> positions = new HashMap<>();
        sources.forEach((name, source) ->
                ledger.sibling(name).ifPresent(card -> positions.put(card.lineage(), source.positions())));
        return from(ledger, positions);
    }

    private static Map<String, byte[]> from(ParentState ledger, Map<Lineage, Source.Positions> positions)
            throws IOException {
        Map<String, byte[]> entries = new HashMap<>();
        List<RunAncestry.Resumed> splits = new ArrayList<>();
        List<RunAncestry.Released> results = new ArrayList<>();
        Optional<ParentState> parent = ledger.parent();
        if (parent.isPresent()) {
            // A run may have rejected records although its ledger never started.
            Optional<Map<String, byte[]>> saved =
                    parent.get().part(0, KeyGroups.ALL).entries();
            entries.putAll(saved.isPresent() ? saved.get() : from(parent.get(), positions));
            addDropped(parent.get(), ledger, splits);
            results.addAll(ReleasedResults.inRunOf(parent.get()));
            for (ParentState card : ledger.siblings()) {
                Source.Positions kind = positions.get(card.lineage());
                if (kind != null && card.parent().isPresent()) {
                    SourceOffsets.resumed(card, kind)
                            .forEach((split, offsets) -> splits.add(new RunAncestry.Resumed(split, offsets)));
                }
            }
        }
        return RedriveLedger.withRun(entries, new RunAncestry.Run(ledger.run(), splits, results));
    }

    /** Adds the splits of the cards whose state the later run did not take over. */
    private static void addDropped(ParentState earlier, ParentState later, List<RunAncestry.Resumed> splits)
            throws IOException {
        Set<Lineage> carried =
                later.siblings().stream().map(ParentState::lineage).collect(Collectors.toSet());
        for (ParentState card : earlier.siblings()) {
            if (!carried.contains(card.lineage())) {
                for (long split : card.isSource()
                        ? SourceOffsets.splits(card)
                        : Set.of(card.lineage().split("results"))) {
                    splits.add(new RunAncestry.Resumed(split, List.of()));
                }
            }
        }
    }
}
