/** Sinew's jMonkeyEngine control beside AnimComposer. */
@NullMarked
package dev.sinew.bench.jme;

import org.jspecify.annotations.NullMarked;
