/** The filter step. */
package dev.isobar.components.filter;
