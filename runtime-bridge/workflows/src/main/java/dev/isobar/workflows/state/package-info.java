/**
 * What becomes of a run's state when it is stopped or replaced, and the words for that. It decides from manifests and
 * readings alone: the workers do the carrying, and nothing here reaches a cluster or a store.
 */
package dev.isobar.workflows.state;
