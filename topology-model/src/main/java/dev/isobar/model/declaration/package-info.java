/** What a component type declares about itself. The palette, the inspector, the checks and the generator all read this. */
package dev.isobar.model.declaration;
