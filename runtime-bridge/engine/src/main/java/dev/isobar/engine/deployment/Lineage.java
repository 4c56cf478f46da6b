package dev.isobar.engine.deployment;

import dev.isobar.engine.state.Hashes;
import java.util.List;

/**
 * The identity of a card's state, which stays the same across renames and redeploys.
 *
 * @param run the run in which the card last started without state
 * @param card the card's name in that run
 * @param rereads whether that run was told to read its input from the beginning
 */
public record Lineage(String run, String card, boolean rereads) {
    /** The number that stands for the named split in record ids. Never 0. */
    public long split(String name) {
        return Hashes.of(List.of(run, card, name)) | 1;
    }
}
