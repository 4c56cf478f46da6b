package dev.isobar.model.declaration;

/**
 * The address and credentials of a state store.
 *
 * @param password a {@code ${secret:name}}, or empty
 */
public record StoreLogin(ResolvedText url, ResolvedText user, ResolvedText password) {}
