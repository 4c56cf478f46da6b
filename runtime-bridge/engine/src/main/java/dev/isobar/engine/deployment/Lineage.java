package dev.isobar.engine.deployment;

import dev.isobar.engine.state.Hashes;
import java.util.List;

/**
 * The identity of a card's state, which lasts for as long as that state is carried.
 *
 * @param run the one in which the card last started from nothing
 * @param card the name that it had then
 * @param rereads whether it was then told to read its input from the beginning
 */
public record Lineage(String run, String card, boolean rereads) {
    /** The number by which records name one of its splits. It is never 0. */
    public long split(String name) {
        return Hashes.of(List.of(run, card, name)) | 1;
    }
}
