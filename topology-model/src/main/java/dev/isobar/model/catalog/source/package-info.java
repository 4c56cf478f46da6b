/** The sources that need no service: a file, and the generator of made-up records. */
package dev.isobar.model.catalog.source;
