/** Projects on disk, and the {@code NAME.topology.yaml} format. */
package dev.isobar.model.file;
