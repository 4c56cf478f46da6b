/**
 * Protobuf messages, on Google's library, with Square's Wire to parse .proto text. Only a topology that uses them gets this
 * package and those libraries.
 */
package dev.isobar.components.protobuf;
