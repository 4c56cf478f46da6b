/** The Dead Letters tab: rejected records by cause, and their re-drive. */
package dev.isobar.app.operate.letters;
