package dev.isobar.model.flux;

import java.nio.file.Path;
import java.util.List;

/**
 * A Flux file, and what Flux would be given with it.
 *
 * @param folder where Flux would be started, which the paths of included files are relative to
 * @param resources folders and jars in which to look for included resources, besides the folders around the file
 */
public record FluxSource(Path file, FluxFilter filter, Path folder, List<Path> resources) {}
