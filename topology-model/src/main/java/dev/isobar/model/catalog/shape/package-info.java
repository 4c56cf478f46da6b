/** The steps that take a tuple apart, reshape it or send it on its way. They remember nothing. */
package dev.isobar.model.catalog.shape;
