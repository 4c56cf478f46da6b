/** Alert rules in the window: their page, their form, and the banner that shows when a rule fires. */
package dev.isobar.app.operate.alerts;
