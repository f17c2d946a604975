/** A whole match in one thread, on simulated time and a simulated network. */
@NullMarked
package dev.sinew.match.sim;

import org.jspecify.annotations.NullMarked;
