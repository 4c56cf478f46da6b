package dev.isobar.compiler.verify;

import dev.isobar.compiler.config.StormConfig;
import dev.isobar.compiler.expression.ExpressionResult;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.Property;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds every problem that can be known before a run. It blocks, so keep it off the window's thread. */
public final class Verifier {
    private final Expressions expressions;
    private @Nullable StormConfig stormConfig;

    public Verifier(Expressions expressions) {
        this.expressions = expressions;
    }

    public CheckedTopology verify(Topology topology, Bindings bindings, WorkerLocation workers) {
        CheckedTopology checked = Checker.check(topology, bindings);
        return checked.plus(inExpressions(checked))
                .plus(inConfig(checked))
                .plus(EmbeddedDatabases.problems(checked))
                .plus(inState(checked, workers))
                .plus(new FileChecks(checked, workers).problems());
    }

    /** Storm's keys, read when first wanted. */
    public synchronized StormConfig stormConfig() {
        if (stormConfig == null) {
            stormConfig = new StormConfig();
        }
        return stormConfig;
    }

    private static List<Problem> inState(CheckedTopology checked, WorkerLocation workers) {
        if (workers == WorkerLocation.HERE || !checked.lacksStore()) {
            return List.of();
        }
        return List.of(Problem.warning(
                new Place.Whole(),
                "It has checkpoints, and no store for them on a cluster. Set " + StoreSettings.URL.key()
                        + ", or name a store in the cluster's profile. An export can also be given a folder that all"
                        + " workers see, with -c " + ConfigKeys.STATE_DIR + "=/path"));
    }

    private List<Problem> inConfig(CheckedTopology checked) {
        Map<Optional<String>, Settings> configs = new LinkedHashMap<>(Map.of(Optional.empty(), checked.config()));
        checked.components().values().forEach(card -> configs.put(Optional.of(card.id()), checked.config(card)));
        Set<Place> reported = checked.problems().stream().map(Problem::place).collect(Collectors.toSet());
        return configs.entrySet().stream()
                .filter(config -> !config.getValue().values().isEmpty())
                .flatMap(config -> stormConfig().problems(config.getKey(), config.getValue()).stream())
                .filter(problem -> !reported.contains(problem.place()))
                .toList();
    }

    private List<Problem> inExpressions(CheckedTopology checked) {
        Map<Place, Expression> all = new LinkedHashMap<>();
        for (CheckedComponent card : checked.components().values()) {
            for (Property property : card.type().properties()) {
                if (card.input().isPresent() && !checked.isFaulty(card, property)) {
                    List<Expression> rows =
                            card.values().expressions(property, card.input().get());
                    IntStream.range(0, rows.size()).forEach(row -> all.put(card.at(property, row), rows.get(row)));
                }
            }
        }
        Map<Expression, ExpressionResult> results = expressions.check(all.values());
        List<Problem> problems = new ArrayList<>();
        all.forEach((place, expression) -> {
            if (results.get(expression) instanceof ExpressionResult.Invalid faulty) {
                problems.add(Problem.error(place, faulty.message()));
            }
        });
        return problems;
    }
}
