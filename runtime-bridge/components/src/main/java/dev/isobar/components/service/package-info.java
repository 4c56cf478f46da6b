/** What the connectors share: testing a connection, and receiving messages without holding up the spout. */
package dev.isobar.components.service;
