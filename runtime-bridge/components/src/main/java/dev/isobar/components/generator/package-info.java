/** The source of made-up records. */
package dev.isobar.components.generator;
