/** HTTP as Storm UI and its log viewers need it: bounded in time and size, and careful with credentials. */
package dev.isobar.cluster.http;
