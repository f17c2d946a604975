/** A deterministic state machine, stepped in ticks, whose whole output is a snapshot. */
@NullMarked
package dev.sinew.core.animator;

import org.jspecify.annotations.NullMarked;
