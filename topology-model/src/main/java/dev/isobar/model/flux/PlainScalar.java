package dev.isobar.model.flux;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.file.FormatException;
import java.util.List;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Reads an unquoted scalar as Flux does. In YAML 1.1, {@code no} is false, {@code 010} is 8 and {@code 1e3} is 1000.0.
 */
final class PlainScalar extends SafeConstructor {
    private final Resolver resolver = new Resolver();

    PlainScalar() {
        super(new LoaderOptions());
    }

    ConfigValue of(FluxNode.Scalar scalar) throws FormatException {
        Tag tag = resolver.resolve(NodeId.scalar, scalar.text(), scalar.style() == FluxNode.Style.PLAIN);
        if (!List.of(Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL).contains(tag)) {
            return new ConfigValue.Text(scalar.text());
        }
        try {
            ConfigValue value = ConfigValue.ofBare(String.valueOf(
                    constructObject(new ScalarNode(tag, scalar.text(), null, null, DumperOptions.ScalarStyle.PLAIN))));
            if (!(value instanceof ConfigValue.Text)) {
                return value;
            }
        } catch (NumberFormatException e) {
            throw scalar.fault("Flux takes this for a number, and cannot read it. Put text in quotes");
        }
        throw scalar.fault("This number is too large to keep. Put text in quotes");
    }
}
