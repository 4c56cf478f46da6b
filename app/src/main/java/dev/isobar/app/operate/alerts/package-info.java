/** Alert rules in the window: their page, their form, and the banner that tells of one firing. */
package dev.isobar.app.operate.alerts;
