/** Positions for cards that have none, from plain ids and edges. */
package dev.isobar.model.layout;
