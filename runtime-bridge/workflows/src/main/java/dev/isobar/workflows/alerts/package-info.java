/** Saves, tests and applies alert rules. */
package dev.isobar.workflows.alerts;
