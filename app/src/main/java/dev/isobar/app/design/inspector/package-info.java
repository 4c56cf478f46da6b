/** The form for whatever is selected, generated from the component types' declarations. */
package dev.isobar.app.design.inspector;
