/** Streams a model's clips: background loading, a byte budget, and pins. */
@NullMarked
package dev.sinew.core.stream;

import org.jspecify.annotations.NullMarked;
