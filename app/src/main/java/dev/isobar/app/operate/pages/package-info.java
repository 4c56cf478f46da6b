/** The buttons that open a running topology's live pages in a browser. */
package dev.isobar.app.operate.pages;
