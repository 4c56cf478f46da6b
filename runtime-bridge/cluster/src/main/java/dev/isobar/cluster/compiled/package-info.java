/**
 * What a submitted topology says about itself. Its serialized Java objects are read as data, and never instantiated.
 */
package dev.isobar.cluster.compiled;
