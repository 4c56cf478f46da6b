package dev.isobar.model.declaration;

import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;

/** The database, broker or server that a component talks to. Only a run, "Test connection" and "Propose" contact it. */
public interface ExternalService {
    /** The properties that say which service it is and how to reach it. The first is its address. */
    List<Property> connection();

    /** Present if its cards can take their settings from a named connection. */
    default Optional<ConnectionType> namedAs() {
        return Optional.empty();
    }

    /** A Java expression that makes the API's {@code Service}, from the {@link #connection} properties alone. */
    String client(Values values, Code code);

    /** Whether the client may need one of the project's libraries, such as a JDBC driver. */
    default boolean needsProjectLibraries(Values values) {
        return false;
    }

    /** Whether a run or a submit first checks the service, by {@link #requirement}. */
    default boolean hasRequirement() {
        return false;
    }

    /** A Java expression that makes the card's {@code Requirement}. */
    default String requirement(Schema input, Values values, Code code) {
        throw new UnsupportedOperationException("This service has no requirement");
    }

    /** The file of an embedded database, which only one worker can open. Empty for a server. */
    default Optional<String> embeddedFile(Values values) {
        return Optional.empty();
    }

    /** How to reach this service as a state store, if it can be one. A topology that names no store borrows an exact sink's. */
    default Optional<StoreLogin> stateStore(Values values) {
        return Optional.empty();
    }

    default Property address() {
        return connection().get(0);
    }
}
