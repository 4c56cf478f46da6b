package dev.isobar.model.flux;

import dev.isobar.model.file.FormatException;
import java.nio.file.Path;

/** A line of a Flux file, counted from 1. */
public record FluxLine(Path file, int number) {
    public FormatException fault(String reason) {
        return new FormatException(file, number, reason);
    }

    @Override
    public String toString() {
        return file.getFileName() + ":" + number;
    }
}
