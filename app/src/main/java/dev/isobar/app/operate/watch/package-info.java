/** Watching any cluster through its Storm UI: the cluster explorer, and a topology's read-only page. */
package dev.isobar.app.operate.watch;
