/** How the sandbox's processes recognise each other, and keep other local users out. */
package dev.isobar.sandbox.access;
