/** Named connections: the settings of a database or broker, held once for a project and overridden by a cluster's profile. */
package dev.isobar.model.connection;
