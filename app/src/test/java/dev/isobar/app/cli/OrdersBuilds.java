package dev.isobar.app.cli;

import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.jar.ProbeJar;
import dev.isobar.sandbox.testing.TopologyJar;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;

/** Good and bad builds of one hand-written topology, {@code orders -> price}, to deploy in one another's place. */
final class OrdersBuilds {
    private final Path jar;

    /** A build, and what a deploy of it must quote. */
    enum Kind {
        GOOD("", "Proven"),
        IDLE("", "no input"),
        FAILS_EVERY_TUPLE("", "No price list"),
        CRASHES_AT_500("", "Order 500 has no currency"),
        /** Without -Xms0, the JVM would complain of the sandbox's initial heap first. */
        TINY_HEAP("topology.worker.childopts=-Xms0 -Xmx1k", "Too small maximum heap");

        static final List<Kind> BAD = List.of(FAILS_EVERY_TUPLE, CRASHES_AT_500, TINY_HEAP);

        private final String setting;
        private final String words;

        Kind(String setting, String words) {
            this.setting = setting;
            this.words = words;
        }

        /** A name for the topology that gets this build. */
        String topology() {
            return name().toLowerCase(Locale.ROOT);
        }

        String words() {
            return words;
        }
    }

    OrdersBuilds(Path folder) throws IOException {
        jar = folder.resolve("orders.jar");
        ProbeJar.copyWithProbe(TopologyJar.pack(folder, OrdersTopology.class), jar);
    }

    /** The good build, ready to start without the cost of running its main class. */
    Submission good(String name) throws TException {
        byte[] topology = new TSerializer().serialize(OrdersTopology.of(Kind.GOOD.name()));
        return new Submission(name, jar, topology, "{}", Map.of()).withConfig(Set.of(), OrdersTopology.CONFIG);
    }

    /** The arguments of {@code isobar} that put a build in the place of the running one. */
    Object[] redeploy(String cluster, String name, Kind kind, String provingTime) {
        return Stream.of(
                        List.of("submit", "--cluster", cluster, "--replace", "--wait", "0s", "--json"),
                        List.of("--prove", provingTime, "--jar", jar, "--main", OrdersTopology.class.getName()),
                        kind.setting.isEmpty() ? List.of() : List.of("-c", kind.setting),
                        List.of("--", name, kind))
                .flatMap(List::stream)
                .toArray();
    }
}
