/** The HTTP source: a server that takes posted messages, and answers each request once its records are acked. */
package dev.isobar.components.http;
