package dev.isobar.model.declaration;

/**
 * Why a card's results may not be exact after a crash. It is shown on the card, and not listed as a problem.
 *
 * @param label for the badge on the card, which has room for about 24 characters
 * @param sentence what a crash loses or repeats, and how to avoid that if there is a way
 */
public record Caveat(String label, String sentence) {}
