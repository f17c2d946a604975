/** A whole character, whatever file it came from. */
@NullMarked
package dev.sinew.core.model;

import org.jspecify.annotations.NullMarked;
