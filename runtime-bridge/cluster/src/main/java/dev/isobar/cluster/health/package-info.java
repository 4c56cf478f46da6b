/** The one verdict on a topology's health, which everything that shows or acts on health uses. */
package dev.isobar.cluster.health;
