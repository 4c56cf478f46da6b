/** The detector of keys that are suddenly frequent. */
package dev.isobar.components.spike;
