package dev.isobar.model.declaration;

import java.util.List;
import java.util.Optional;

/** A type that talks to a service. Only a run, "Test connection" and "Propose" contact it. */
public interface Connector extends ComponentType {
    /** The properties that say which service it is and how to reach it. The first is its address. */
    List<Property> connection();

    /** A Java expression that makes its {@code Service}, from those properties alone. */
    String service(Values values, Code code);

    /** Whether it may need one of the project's libraries, such as a JDBC driver. */
    default boolean needsProjectLibraries(Values values) {
        return false;
    }

    /** The address that it writes to, unless that is plainly on this machine. No name is looked up. */
    default Optional<String> remoteTarget(Values values) {
        return Optional.of(values.text(connection().get(0)))
                .filter(address -> about().role() == Role.SINK
                        && !Addresses.isOnThisMachine(connection().get(0), address));
    }
}
