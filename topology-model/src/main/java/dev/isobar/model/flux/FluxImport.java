package dev.isobar.model.flux;

import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Problem;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A drawing made from a Flux file. Its cards have no positions yet.
 *
 * @param unset the parameters that have no value, each with its first use
 * @param remarks what was merged, written out or left out, each prefixed with its file and line
 * @param definitions every object that the file makes
 * @param lines where in the Flux files each part of the drawing came from
 * @param made the definition behind each card and each row of objects
 */
public record FluxImport(
        Topology topology,
        Map<String, FluxLine> unset,
        List<FoundSecret> secrets,
        List<String> remarks,
        List<Definition> definitions,
        Map<Place, FluxLine> lines,
        Map<Place, Definition> made) {

    /** Throws {@link FormatException} for a file that Flux would refuse, or that has no graph. */
    public static FluxImport from(FluxSource source) throws IOException {
        return from(source, Map.of());
    }

    /**
     * {@code constructors} has, for some classes, the names of each constructor's parameters. The names show which
     * arguments are passwords.
     */
    public static FluxImport from(FluxSource source, Map<String, List<List<String>>> constructors) throws IOException {
        return new FluxReader(source, constructors).read();
    }

    /** Whether it names one of the classes of Flux's own library, flux-wrappers. */
    public boolean usesWrappers() {
        return definitions.stream()
                .anyMatch(definition -> isWrapper(definition.recipe().className()));
    }

    public static boolean isWrapper(String className) {
        return className.startsWith(Shells.WRAPPERS);
    }

    /** The line of a Flux file that a problem of the drawing is about. */
    public Optional<FluxLine> lineOf(Problem problem) {
        Place place = problem.place();
        Optional<Place> card = place.owner().map(Place.AtComponent::new);
        return Optional.ofNullable(lines.get(place))
                .or(() -> Optional.ofNullable(made.get(place))
                        .or(() -> card.map(made::get))
                        .map(definition -> definition.lineFor(problem.message())));
    }
}
