package dev.isobar.model.declaration;

import java.util.Optional;

/** A base for the declaration of a type that talks to a service, and describes that service itself. */
public interface Connector extends ComponentType, ExternalService {
    @Override
    default Optional<ExternalService> service() {
        return Optional.of(this);
    }
}
