/** The links of running topologies' live pages. */
package dev.isobar.workflows.pages;
