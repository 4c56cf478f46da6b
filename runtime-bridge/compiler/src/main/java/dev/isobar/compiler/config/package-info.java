/** Storm's config keys, with the types, defaults and rules that storm-client itself declares for them. */
package dev.isobar.compiler.config;
