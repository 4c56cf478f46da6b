/** Checks and builds drawings, previews them, and tests their connections. */
package dev.isobar.workflows.build;
