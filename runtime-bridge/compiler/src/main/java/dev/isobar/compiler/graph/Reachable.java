package dev.isobar.compiler.graph;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Follows the edges of a graph that may have loops. */
public final class Reachable {
    private Reachable() {}

    /** The starts, and every node that {@code next} leads to from them in any number of steps. */
    public static <T> Set<T> from(Stream<T> starts, Function<T, Stream<T>> next) {
        Deque<T> open = new ArrayDeque<>(starts.toList());
        Set<T> found = new HashSet<>();
        while (!open.isEmpty()) {
            T node = open.remove();
            if (found.add(node)) {
                next.apply(node).forEach(open::add);
            }
        }
        return found;
    }
}
