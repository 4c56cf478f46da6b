/** Avro messages and container files, on Apache's library. Only a topology that uses them gets this package and that library. */
package dev.isobar.components.avro;
