package dev.isobar.app.operate.doctor;

import dev.isobar.cluster.reading.TopologySummary;
import java.util.function.Consumer;
import org.apache.storm.topology.TopologyBuilder;

/**
 * A topology to examine.
 *
 * @param expected the first finding, as {@code KIND component}; empty for a healthy one
 * @param evidence a pattern that must be found in the evidence of all its findings, joined
 */
record FaultCase(String name, String expected, boolean probed, Start start, String evidence) {
    FaultCase(String name, String expected, boolean probed, Start start) {
        this(name, expected, probed, start, "");
    }

    FaultCase saying(String pattern) {
        return new FaultCase(name, expected, probed, start, pattern);
    }

    /** Submits the topology to the sandbox. */
    interface Start {
        TopologySummary on(DoctorSandbox sandbox, FaultCase faultCase) throws Exception;
    }

    /** A topology that is written with Storm's own builder. {@code config} is the members of a JSON object. */
    static FaultCase coded(
            String name, String expected, boolean probed, String config, Consumer<TopologyBuilder> wiring) {
        return new FaultCase(name, expected, probed, (sandbox, faultCase) -> {
            TopologyBuilder builder = new TopologyBuilder();
            wiring.accept(builder);
            return sandbox.submit(faultCase, builder.createTopology(), "{" + config + "}");
        });
    }

    /** A topology that is drawn. {@code components} is that section of its file. */
    static FaultCase drawn(String name, String expected, boolean probed, String components) {
        return drawn(name, expected, "isobar.probe: " + probed, components);
    }

    /** {@code config} is the members of a YAML mapping. */
    static FaultCase drawn(String name, String expected, String config, String components) {
        boolean probed = !config.contains("isobar.probe: false");
        return new FaultCase(
                name,
                expected,
                probed,
                (sandbox, faultCase) ->
                        sandbox.run(name, "isobar: 1\nconfig: {" + config + "}\ncomponents:\n" + components.indent(2)));
    }
}
