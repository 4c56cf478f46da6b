/** The Results tab, which shows what a sink has written. */
package dev.isobar.app.operate.results;
