package dev.isobar.engine.own;

import dev.isobar.components.flux.DrawnBolt;
import dev.isobar.components.flux.DrawnSpout;
import org.apache.storm.generated.StormTopology;

/** A builder whose spouts and bolts get their config with its secrets filled in, inside the worker. */
public final class SecretConfigBuilder extends OwnCodeBuilder {
    @Override
    public StormTopology createTopology() {
        StormTopology topology = super.createTopology();
        topology.get_spouts().values().forEach(spout -> spout.set_spout_object(serialized(new DrawnSpout(spout))));
        topology.get_bolts().values().forEach(bolt -> bolt.set_bolt_object(serialized(new DrawnBolt(bolt))));
        return topology;
    }
}
