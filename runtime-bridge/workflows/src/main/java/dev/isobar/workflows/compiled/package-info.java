/** Topologies that exist only in compiled form, in a jar or on a cluster, and the projects that can be made of them. */
package dev.isobar.workflows.compiled;
