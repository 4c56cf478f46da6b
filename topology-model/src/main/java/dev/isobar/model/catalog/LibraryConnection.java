package dev.isobar.model.catalog;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.ExternalService;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import java.util.List;
import java.util.Optional;

/**
 * The service of a {@link LibraryType}.
 *
 * @param namedAs empty if one of the card's own properties has the key of {@link ConnectionType#CHOICE}
 * @param className of the library's {@code ServiceCheck}
 */
public record LibraryConnection(String className, List<Property> connection, Optional<ConnectionType> namedAs)
        implements ExternalService {
    public LibraryConnection {
        connection = List.copyOf(connection);
    }

    @Override
    public String client(Values values, Code code) {
        return "(%s) new %s(%s)::test"
                .formatted(code.builtIn("service.Service"), className, LibraryCode.of(connection, values, code));
    }

    @Override
    public boolean needsProjectLibraries(Values values) {
        return true;
    }
}
