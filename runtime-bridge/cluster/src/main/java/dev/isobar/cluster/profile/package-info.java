/** Named clusters: where they are and how to sign in. Passwords and tokens stay in the keychain or the environment. */
package dev.isobar.cluster.profile;
