/** Jazzer targets for the parsers. */
@NullMarked
package dev.sinew.fuzz;

import org.jspecify.annotations.NullMarked;
