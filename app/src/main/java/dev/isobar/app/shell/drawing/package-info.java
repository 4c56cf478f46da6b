/**
 * The page of an open drawing, where designing and operating meet: one canvas has the editor and the run's live
 * numbers.
 */
package dev.isobar.app.shell.drawing;
