/** Signing in with Kerberos, from a ticket cache or a keytab, and saying why that fails. Each profile has its own tickets. */
package dev.isobar.cluster.kerberos;
