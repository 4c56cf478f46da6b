package dev.isobar.compiler.flux;

/**
 * The Flux that will read an export, which comes with each release of Storm.
 *
 * @param hasComponentConfig whether a spout or bolt can have a {@code config}. Older releases refuse the key
 */
public record FluxRelease(String version, boolean hasComponentConfig) {}
