/** The sink that writes a JSON Lines file, and the rule that it never destroys a file it did not write. */
package dev.isobar.components.jsonlines;
