/** What stands between Storm and the user's own spouts, bolts and scripts. */
package dev.isobar.engine.own;
