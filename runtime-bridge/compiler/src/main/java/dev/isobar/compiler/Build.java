package dev.isobar.compiler;

import java.nio.file.Path;

/**
 * Everything that a submit needs.
 *
 * @param name the topology's name, in the characters that are safe in Storm
 * @param topology a file with the Thrift form of the {@code StormTopology}
 * @param config its config, as JSON
 */
public record Build(String name, Path jar, Path topology, String config) {}
