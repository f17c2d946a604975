/** Posing and skinning beside jMonkeyEngine and libGDX. */
@NullMarked
package dev.sinew.bench.posing;

import org.jspecify.annotations.NullMarked;
