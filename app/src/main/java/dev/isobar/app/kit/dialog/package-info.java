/** Questions for the user: alerts, prompts and the platform's file choosers. */
package dev.isobar.app.kit.dialog;
