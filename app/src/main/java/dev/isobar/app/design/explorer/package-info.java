/** The project explorer: the topologies and code in the folder of the drawing in front. */
package dev.isobar.app.design.explorer;
