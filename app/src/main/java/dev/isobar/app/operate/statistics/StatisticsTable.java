package dev.isobar.app.operate.statistics;

import dev.isobar.app.kit.control.TextTable;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A table and where its rows come from.
 *
 * @param byComponent whether its rows depend on the components that are selected
 */
record StatisticsTable<T>(
        String title,
        boolean byComponent,
        TextTable<T> view,
        BiFunction<LiveTopology, List<LiveComponent>, Stream<T>> rows) {
    static <T> StatisticsTable<T> ofComponents(
            String title, TextTable<T> view, BiFunction<LiveTopology, LiveComponent, Stream<T>> rows) {
        return new StatisticsTable<>(
                title,
                true,
                view,
                (live, components) -> components.stream().flatMap(component -> rows.apply(live, component)));
    }

    static <T> StatisticsTable<T> ofTopology(String title, TextTable<T> view, Function<LiveTopology, Stream<T>> rows) {
        return new StatisticsTable<>(title, false, view, (live, components) -> rows.apply(live));
    }

    void show(LiveTopology live, List<LiveComponent> components, String search) {
        view.show(rows.apply(live, components)
                .filter(row -> view.mentions(row, search))
                .toList());
    }
}
