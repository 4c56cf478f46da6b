/** A cluster through the REST API of its Storm UI. */
package dev.isobar.cluster.rest;
