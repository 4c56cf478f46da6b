/** Reads the dead letters of a topology's runs, and what workers say they have re-driven, through the log viewers. */
package dev.isobar.cluster.letters;
