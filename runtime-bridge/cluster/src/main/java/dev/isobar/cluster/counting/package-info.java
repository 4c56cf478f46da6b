/** The rules by which both sources turn Storm's raw numbers into readings. Of no use outside this module. */
package dev.isobar.cluster.counting;
