package dev.isobar.model.check;

import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.StoreLogin;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Chooses a state store for a topology that names none. It uses an exact sink's destination, which the workers must
 * reach anyway.
 */
final class BorrowedStore {
    private BorrowedStore() {}

    static Optional<StoreSettings> of(CheckedTopology checked) {
        // In the order of the file, so that adding a sink seldom moves the state.
        List<CheckedComponent> sinks = checked.inFileOrder().stream()
                .filter(card -> card.type().isExact(card.values()))
                .toList();
        return sinks.stream()
                .flatMap(sink -> loginOf(sink)
                        .map(login -> new StoreSettings(
                                login.url().text(),
                                login.user().text(),
                                login.password().text(),
                                sink.id()))
                        .stream())
                // The first SQL database, or else the first Redis server.
                .min(Comparator.comparing(StoreSettings::isRedis))
                .or(() -> besideOutput(checked, sinks));
    }

    /**
     * A folder beside the output file. Losing that machine loses both the output and the state, which is acceptable
     * only if the sources can give their whole input again, or if there is no stateful step.
     */
    private static Optional<StoreSettings> besideOutput(CheckedTopology checked, List<CheckedComponent> sinks) {
        boolean canBeRebuilt = checked.stateful().isEmpty()
                || checked.components().values().stream()
                        .filter(CheckedComponent::isSource)
                        .allMatch(card -> card.type().keepsWholeInput(card.values()));
        if (!canBeRebuilt || !sinks.stream().allMatch(sink -> output(sink).isPresent())) {
            return Optional.empty();
        }
        return sinks.stream().findFirst().map(sink -> {
            Path file = output(sink).orElseThrow();
            Path folder = file.resolveSibling("." + file.getFileName() + ".isobar-state");
            return new StoreSettings(StoreSettings.FILE + folder, "", "", sink.id());
        });
    }

    private static Optional<Path> output(CheckedComponent sink) {
        return sink.files(Property.Kind.OUTPUT_FILE).values().stream().findFirst();
    }

    static Optional<StoreLogin> loginOf(CheckedComponent sink) {
        return sink.type().service().flatMap(service -> service.stateStore(sink.values()));
    }
}
