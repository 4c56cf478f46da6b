/** What counts as a secret, wherever Isobar reads or shows settings. */
package dev.isobar.model.secret;
