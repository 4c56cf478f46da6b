package dev.isobar.compiler.generate;

import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.fusion.Fusion;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the executors and tasks of a spout or bolt, and fixes the parameters that have decided its wiring. */
record ParallelismCode(CheckedTopology checked, Fusion fusion, Regrouping regrouping, SourceUnit unit) {
    String executors(CheckedComponent card) {
        return unit.constant(
                checked.resolve(written(card.id()).count(ParallelismField.EXECUTORS)),
                card.component().executors());
    }

    String tasks(CheckedComponent card) {
        Component written = written(card.id());
        String set = written.count(ParallelismField.TASKS);
        String tasks = set.isEmpty() ? written.count(ParallelismField.EXECUTORS) : set;
        if (card.tasks() == 1 && regrouping.regroupsWithSeveralTasks(card)) {
            unit.uses().fix(tasks);
        }
        return unit.constant(checked.resolve(tasks), card.tasks());
    }

    /** Steps share a bolt only while their sizes and config are equal. So an argument must change all of them, or none. */
    void fixUnevenChain(CheckedComponent first) {
        List<Component> chain = Stream.concat(
                        Stream.of(first.id()),
                        fusion.wiresIn(first.id()).stream().map(Wire::to))
                .map(this::written)
                .toList();
        for (ParallelismField field : ParallelismField.values()) {
            fixUnlessEqual(chain, card -> List.of(card.count(field)));
        }
        fixUnlessEqual(
                chain,
                card -> new ConfigValue.Entries(new TreeMap<>(card.config().values())).texts());
    }

    private void fixUnlessEqual(List<Component> chain, Function<Component, List<String>> texts) {
        if (chain.stream().map(texts).distinct().count() > 1) {
            chain.forEach(card -> texts.apply(card).forEach(unit.uses()::fix));
        }
    }

    private Component written(String id) {
        return checked.topology().component(id).orElseThrow();
    }
}
