/** The wing that watches and operates running topologies. It edits no drawing itself. */
package dev.isobar.app.operate;
