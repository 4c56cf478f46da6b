package dev.isobar.model.group;

import static java.util.stream.Collectors.groupingBy;

import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One stream of one card, by which tuples can leave a group. */
public record Outlet(String card, String stream) {
    public static Outlet of(Wire.Id wire) {
        return new Outlet(wire.from(), wire.stream());
    }

    public Wire.Id to(String target) {
        return new Wire.Id(card, stream, target);
    }

    /**
     * The ports of a group that declares none, by name: each stream that is wired out of it, and the first stream of
     * each card whose results go nowhere yet.
     *
     * @param streams of each card in the group
     */
    public static Map<String, Outlet> portsOf(Map<String, List<String>> streams, List<Wire.Id> wires) {
        Map<String, List<Wire.Id>> leaving = wires.stream().collect(groupingBy(Wire.Id::from));
        List<Outlet> outlets = new ArrayList<>();
        streams.forEach((card, own) -> {
            List<Wire.Id> out = leaving.getOrDefault(card, List.of());
            if (out.stream().allMatch(wire -> isErrors(wire.stream()))) {
                own.stream()
                        .filter(stream -> !isErrors(stream))
                        .limit(1)
                        .forEach(stream -> outlets.add(new Outlet(card, stream)));
            }
            out.stream()
                    .filter(wire -> !streams.containsKey(wire.to()))
                    .map(Outlet::of)
                    .distinct()
                    .forEach(outlets::add);
        });
        outlets.sort(Comparator.comparing(outlet -> isErrors(outlet.stream())));
        Map<String, Long> namesakes = outlets.stream().collect(groupingBy(Outlet::stream, Collectors.counting()));
        Map<String, Outlet> ports = new LinkedHashMap<>();
        for (Outlet outlet : outlets) {
            String name = namesakes.getOrDefault(outlet.stream(), 0L) == 1 ? outlet.stream() : outlet.fullName();
            ports.put(Topology.free(name, ports.keySet().stream()), outlet);
        }
        return ports;
    }

    private String fullName() {
        return stream.equals(ComponentType.DEFAULT_STREAM) ? card : card + "." + stream;
    }

    private static boolean isErrors(String stream) {
        return stream.equals(ComponentType.ERRORS_STREAM);
    }
}
