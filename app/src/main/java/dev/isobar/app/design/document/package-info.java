/** Open drawings and text files: undo history, selection, problems, saving and reloading. */
package dev.isobar.app.design.document;
