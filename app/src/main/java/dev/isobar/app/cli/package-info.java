/** The command line. Results go to standard output and progress to standard error; nothing here needs a display. */
package dev.isobar.app.cli;
