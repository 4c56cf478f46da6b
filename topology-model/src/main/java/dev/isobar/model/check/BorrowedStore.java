package dev.isobar.model.check;

import dev.isobar.model.catalog.connectors.RedisSinkType;
import dev.isobar.model.catalog.connectors.SqlConnector;
import dev.isobar.model.catalog.connectors.SqlSinkType;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.Property;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The store of a topology that names none: a place that its workers must reach anyway, since a sink writes there. */
final class BorrowedStore {
    private BorrowedStore() {}

    static Optional<StoreSettings> of(CheckedTopology checked) {
        // In the order of the file, where a new card comes last, so that adding a sink seldom moves the state.
        List<CheckedComponent> sinks = checked.topology().components().stream()
                .flatMap(card -> checked.component(card.id()).stream())
                .filter(card -> card.type().isExact(card.values()))
                .toList();
        return database(sinks).or(() -> redis(sinks)).or(() -> besideOutput(checked, sinks));
    }

    private static Optional<StoreSettings> database(List<CheckedComponent> sinks) {
        return sinks.stream()
                .filter(sink -> sink.type() == SqlSinkType.TYPE)
                .map(sink -> new StoreSettings(
                        sink.values().text(SqlConnector.DATABASE),
                        sink.values().text(SqlConnector.USER),
                        sink.values().text(SqlConnector.PASSWORD),
                        sink.id()))
                .filter(store -> store.url().startsWith("jdbc:postgresql:"))
                .findFirst();
    }

    private static Optional<StoreSettings> redis(List<CheckedComponent> sinks) {
        return sinks.stream()
                .filter(sink -> sink.type() == RedisSinkType.TYPE)
                .map(sink -> new StoreSettings(
                        sink.values().text(RedisSinkType.URL),
                        "",
                        sink.values().text(RedisSinkType.PASSWORD),
                        sink.id()))
                .filter(StoreSettings::isRedis)
                .findFirst();
    }

    /** A machine that is lost takes the output with the state. That does no harm only where both can be made again. */
    private static Optional<StoreSettings> besideOutput(CheckedTopology checked, List<CheckedComponent> sinks) {
        boolean canBeRebuilt = checked.stateful().isEmpty()
                || checked.components().values().stream()
                        .filter(card -> card.role() == Role.SOURCE)
                        .allMatch(card -> card.type().keepsWholeInput());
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
}
