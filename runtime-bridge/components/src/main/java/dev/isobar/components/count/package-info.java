/** The running count step. */
package dev.isobar.components.count;
