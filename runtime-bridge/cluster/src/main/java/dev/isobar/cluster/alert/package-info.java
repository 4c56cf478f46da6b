/** Rules about a topology's numbers, the watch that they get whether or not it is on screen, and who is told. */
package dev.isobar.cluster.alert;
