/** Messages and questions for the user: alerts, forms, banners and the platform's file choosers. */
package dev.isobar.app.kit.dialog;
