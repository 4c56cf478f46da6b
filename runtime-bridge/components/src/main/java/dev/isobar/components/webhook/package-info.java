/** The sink that posts rows to a URL. */
package dev.isobar.components.webhook;
