/** A match between processes, over QUIC. */
@NullMarked
package dev.sinew.bench.net;

import org.jspecify.annotations.NullMarked;
