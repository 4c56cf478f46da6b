/** The Tap tab: tuples sampled from the selected wire of a running topology. */
package dev.isobar.app.operate.tap;
