/** Running a drawing: check, build, start the sandbox, submit. The window and the command line both use this; it has no JavaFX. */
package dev.isobar.app.run;
