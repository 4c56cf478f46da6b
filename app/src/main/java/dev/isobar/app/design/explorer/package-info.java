/** The project explorer: the topologies in the folder of the drawing in front. */
package dev.isobar.app.design.explorer;
