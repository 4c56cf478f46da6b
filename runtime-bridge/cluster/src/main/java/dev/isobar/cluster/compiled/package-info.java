/** What a submitted topology says about itself. Its Java objects are read as data, and none is ever made. */
package dev.isobar.cluster.compiled;
