/**
 * Finds where surfaces touch, and keeps them apart. Not API. {@link dev.sinew.soft.internal.contact.Encounter} explains
 * how the parts work together.
 */
@NullMarked
package dev.sinew.soft.internal.contact;

import org.jspecify.annotations.NullMarked;
