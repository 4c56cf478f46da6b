/** What a built-in component implements. Sources, steps and sinks know nothing of acks or streams: their hosts do. */
package dev.isobar.components.step;
