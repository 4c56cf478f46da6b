/**
 * "Test connection", proposing fields from a real table or topic, and reading back a sink's results. Nothing else in a
 * check contacts a service.
 */
package dev.isobar.compiler.connection;
