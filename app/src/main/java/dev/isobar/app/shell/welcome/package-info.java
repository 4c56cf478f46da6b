/** The first page: New, Open and the samples. */
package dev.isobar.app.shell.welcome;
