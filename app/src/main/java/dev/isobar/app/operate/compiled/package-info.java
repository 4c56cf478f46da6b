/** Shows a topology that was read from a jar or a cluster, and lets the user save or submit it. */
package dev.isobar.app.operate.compiled;
