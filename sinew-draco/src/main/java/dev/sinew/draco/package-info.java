/**
 * The meter that bounds Draco decoding. The build adds the package {@code drako} beneath this one: a copy of the Drako
 * library that reports to it. Not for users: anything here may change in any release.
 */
@NullMarked
package dev.sinew.draco;

import org.jspecify.annotations.NullMarked;
