/** The Logs pane: follows, pages through and searches the workers' logs, merged or one file at a time. */
package dev.isobar.app.operate.logs;
