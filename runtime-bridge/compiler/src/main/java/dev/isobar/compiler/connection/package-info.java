/** "Test connection", and proposing fields from a real table or topic. Nothing else in a check contacts a service. */
package dev.isobar.compiler.connection;
