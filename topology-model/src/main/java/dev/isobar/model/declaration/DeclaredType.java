package dev.isobar.model.declaration;

import java.util.List;
import java.util.stream.Stream;

/**
 * A base for a declaration that gives its name and its properties to the constructor. Create the one instance below
 * the constants that it lists, which are null until then.
 */
public abstract class DeclaredType implements ComponentType {
    private final About about;
    private final List<Property> properties;

    /** See {@link About}. A {@link Connector} leaves out the properties of its connection, which always come first. */
    protected DeclaredType(
            String id, String name, Role role, String icon, String summary, String help, List<Property> properties) {
        this.about = new About(id, name, role, icon, summary, help);
        this.properties = List.copyOf(properties);
    }

    @Override
    public final About about() {
        return about;
    }

    @Override
    public final List<Property> properties() {
        return service()
                .map(service -> Stream.of(
                                service.namedAs()
                                        .map(type -> List.of(ConnectionType.CHOICE))
                                        .orElse(List.of()),
                                service.connection(),
                                properties)
                        .flatMap(List::stream)
                        .toList())
                .orElse(properties);
    }
}
