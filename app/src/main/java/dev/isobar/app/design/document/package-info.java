/** A drawing that is open: its history, selection, problems and file. */
package dev.isobar.app.design.document;
