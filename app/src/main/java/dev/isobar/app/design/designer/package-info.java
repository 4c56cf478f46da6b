/**
 * Edits a drawing: turns what the user does on the canvas into undoable edits. Also edits an unreadable topology file
 * as text.
 */
package dev.isobar.app.design.designer;
