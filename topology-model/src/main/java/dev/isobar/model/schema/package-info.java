/** The named, typed fields that a stream carries. */
package dev.isobar.model.schema;
