/** Watching any cluster: the cluster explorer, and a topology's read-only page. */
package dev.isobar.app.operate.watch;
