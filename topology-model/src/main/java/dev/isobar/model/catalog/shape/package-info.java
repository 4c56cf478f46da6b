/** The stateless steps, which filter, reshape or route tuples. */
package dev.isobar.model.catalog.shape;
