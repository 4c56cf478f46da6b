/**
 * What Avro and Protobuf share: where a schema comes from, the registry, and how the values of a message become those of
 * fields. It needs neither library.
 */
package dev.isobar.components.schema;
