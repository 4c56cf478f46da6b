/** The source that follows a log file through its rotations. */
package dev.isobar.components.tail;
