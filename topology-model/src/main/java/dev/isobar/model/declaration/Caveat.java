package dev.isobar.model.declaration;

/**
 * Why a card's results may not be exact after a crash. It is no problem to mend, so it shows on the card only.
 *
 * @param label for the sign on the card, which has room for about 24 characters
 * @param sentence what a crash costs, and what to do where something helps
 */
public record Caveat(String label, String sentence) {}
