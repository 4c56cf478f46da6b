package dev.isobar.model.flux;

import dev.isobar.model.own.Recipe;
import java.util.List;
import java.util.stream.IntStream;

/** A recipe, and the lines of a Flux file that spell its class, its arguments and each of its calls. */
public record Definition(Recipe recipe, FluxLine line, FluxLine ofArguments, List<FluxLine> ofCalls) {
    /** The line of the call that a message names, or else the line of the class. */
    FluxLine lineFor(String message) {
        List<String> words = List.of(message.replaceFirst("Did you mean.*", "").split("[^\\w$]+", -1));
        return IntStream.range(0, ofCalls.size())
                .filter(i -> words.contains(recipe.calls().get(i).name())
                        || words.contains(recipe.calls().get(i).setter()))
                .mapToObj(ofCalls::get)
                .findFirst()
                .orElse(message.startsWith("The arguments") ? ofArguments : line);
    }
}
