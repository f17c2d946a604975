/** Recording history and judging shots. */
@NullMarked
package dev.sinew.bench.rewind;

import org.jspecify.annotations.NullMarked;
