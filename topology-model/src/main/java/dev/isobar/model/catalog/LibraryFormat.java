package dev.isobar.model.catalog;

import dev.isobar.model.catalog.connectors.SinkFormats;
import dev.isobar.model.catalog.connectors.SourceFormats;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;

/** Gives a library's source or sink the formats that the built-in ones have. */
final class LibraryFormat {
    private LibraryFormat() {}

    static List<Property> properties(Role role) {
        return role == Role.SOURCE ? SourceFormats.ANY.properties() : SinkFormats.ANY.properties();
    }

    /** Of a source. */
    static Schema output(Values values) {
        return SourceFormats.ANY.output(values);
    }

    static void check(Role role, Schema input, Values values, BiConsumer<Property, String> fault) {
        if (role == Role.SOURCE) {
            SourceFormats.ANY.check(values, fault);
        } else {
            SinkFormats.ANY.check(input, values, fault);
        }
    }

    static String code(Role role, Schema input, Values values, Code code) {
        return role == Role.SOURCE ? SourceFormats.ANY.code(values, code) : SinkFormats.ANY.code(input, values, code);
    }

    static List<MavenArtifact> libraries(Role role, Values values) {
        return role == Role.SOURCE ? SourceFormats.ANY.libraries(values) : SinkFormats.ANY.libraries(values);
    }
}
