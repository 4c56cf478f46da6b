/** Turns Storm's raw numbers into readings, for both {@code rest} and {@code nimbus}. Internal to this module. */
package dev.isobar.cluster.counting;
