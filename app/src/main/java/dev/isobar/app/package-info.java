/** The two fronts, the window and the command line, with one package for each feature. */
package dev.isobar.app;
