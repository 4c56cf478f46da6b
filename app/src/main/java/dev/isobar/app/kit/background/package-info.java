/** Keeps disks, compilers and networks off the JavaFX thread. */
package dev.isobar.app.kit.background;
