/** The Logs pane: a bounded window on one worker's log, following its end or opened at an error. */
package dev.isobar.app.operate.logs;
