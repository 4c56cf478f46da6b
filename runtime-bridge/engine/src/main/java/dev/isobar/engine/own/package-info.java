/** What stands between the user's own code and the hosts, or, for raw spouts, bolts and scripts, Storm. */
package dev.isobar.engine.own;
