/** What the QUIC server, its client and the load test share. It is not API. */
@NullMarked
package dev.sinew.arena.internal;

import org.jspecify.annotations.NullMarked;
