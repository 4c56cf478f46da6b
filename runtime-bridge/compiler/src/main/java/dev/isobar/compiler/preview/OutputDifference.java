package dev.isobar.compiler.preview;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * How one output of a saved test differs from what the drawing gives.
 *
 * @param stream empty for what reaches the component
 * @param tuples none if nothing ran for it
 */
public record OutputDifference(String component, Optional<String> stream, List<TupleDifference> tuples) {
    private static final int LISTED = 5;

    /** Such as {@code Into output} or {@code late, errors}. */
    public String label() {
        return stream.map(name -> component + ", " + name).orElse("Into " + component);
    }

    /** Such as {@code 1 changed, 2 missing}. */
    public String summary() {
        List<String> counts = new ArrayList<>();
        for (TupleDifference.Kind kind : TupleDifference.Kind.values()) {
            if (!of(kind).isEmpty()) {
                counts.add(of(kind).size() + " " + kind.name().toLowerCase(Locale.ROOT));
            }
        }
        return counts.isEmpty() ? "did not run" : String.join(", ", counts);
    }

    /** A sentence for each of the first few tuples of each kind. */
    public List<String> sentences() {
        String place =
                stream.map(name -> "the stream " + name + " of " + component).orElse("the input of " + component);
        if (tuples.isEmpty()) {
            return List.of("Nothing ran for " + place + ": it is gone, or it or what feeds it has a problem");
        }
        List<String> sentences = new ArrayList<>();
        for (TupleDifference.Kind kind : TupleDifference.Kind.values()) {
            String lead = switch (kind) {
                        case CHANGED -> "Changed in ";
                        case MISSING -> "Missing from ";
                        case UNEXPECTED -> "Not expected in ";
                    }
                    + place + ": ";
            List<TupleDifference> these = of(kind);
            these.stream().limit(LISTED).forEach(tuple -> sentences.add(lead + tuple));
            if (these.size() > LISTED) {
                sentences.add(lead + (these.size() - LISTED) + " more");
            }
        }
        return sentences;
    }

    private List<TupleDifference> of(TupleDifference.Kind kind) {
        return tuples.stream().filter(tuple -> tuple.kind() == kind).toList();
    }
}
