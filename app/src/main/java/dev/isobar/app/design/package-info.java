/** Editing drawings and code. Nothing here depends on clusters or running topologies. */
package dev.isobar.app.design;
