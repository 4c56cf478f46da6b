/** The source of made-up records. */
package dev.isobar.model.catalog.generator;
