/** The source that follows a web feed over server-sent events or a WebSocket. */
package dev.isobar.components.feed;
