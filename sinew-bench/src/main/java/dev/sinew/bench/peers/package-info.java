/** The posing workloads, and jMonkeyEngine and libGDX running them. */
@NullMarked
package dev.sinew.bench.peers;

import org.jspecify.annotations.NullMarked;
