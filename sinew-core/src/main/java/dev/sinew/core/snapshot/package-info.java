/** A character's whole animation state in 20 bytes: packing, comparing, interpolating and posing it. */
@NullMarked
package dev.sinew.core.snapshot;

import org.jspecify.annotations.NullMarked;
