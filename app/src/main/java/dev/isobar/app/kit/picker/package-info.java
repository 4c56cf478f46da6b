/** Lists that float over the window and narrow as the user types: commands, components, places and completions. */
package dev.isobar.app.kit.picker;
