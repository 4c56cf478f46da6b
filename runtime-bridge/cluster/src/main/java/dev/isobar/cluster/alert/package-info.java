/** Alert rules on a topology's metrics. They are checked in the background, and notify the desktop or a webhook. */
package dev.isobar.cluster.alert;
