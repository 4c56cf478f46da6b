/** The wing that edits drawings and code. It knows nothing of clusters or of running topologies. */
package dev.isobar.app.design;
