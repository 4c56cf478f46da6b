/** The parts that all panes are built from: themes, controls, dialogs, pickers, actions, pages and background work. */
package dev.isobar.app.kit;
