package dev.isobar.app.operate.doctor;

import dev.isobar.cluster.reading.TopologySummary;
import java.util.function.Consumer;
import org.apache.storm.topology.TopologyBuilder;

/**
 * A topology to examine.
 *
 * @param expected the first finding, as {@code KIND component}; empty for a healthy one
 */
record Case(String name, String expected, boolean probed, Start start) {
    /** Puts it on the sandbox. */
    interface Start {
        TopologySummary on(Ward ward, Case it) throws Exception;
    }

    /** One that is written with Storm's own builder. {@code config} is the members of a JSON object. */
    static Case coded(String name, String expected, boolean probed, String config, Consumer<TopologyBuilder> wiring) {
        return new Case(name, expected, probed, (ward, it) -> {
            TopologyBuilder builder = new TopologyBuilder();
            wiring.accept(builder);
            return ward.submit(it, builder.createTopology(), "{" + config + "}");
        });
    }

    /** One that is drawn. {@code components} is that section of its file. */
    static Case drawn(String name, String expected, boolean probed, String components) {
        return new Case(
                name,
                expected,
                probed,
                (ward, it) -> ward.run(
                        name,
                        "isobar: 1\nconfig: {isobar.probe: " + probed + "}\ncomponents:\n" + components.indent(2)));
    }
}
