/** The tabs that show one record's path, and what a card holds for a key. */
package dev.isobar.app.operate.trace;
