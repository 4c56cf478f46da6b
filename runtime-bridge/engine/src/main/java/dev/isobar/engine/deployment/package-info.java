/**
 * State that outlives a submit. A deployment is a topology's name on one cluster. Each of its runs writes a generation of
 * checkpoints, which starts as a copy of an earlier generation. The earlier one stays as the savepoint.
 */
package dev.isobar.engine.deployment;
