/** Characters in the past: the server's record, a client's view of it, and queries on both. */
@NullMarked
package dev.sinew.rewind.history;

import org.jspecify.annotations.NullMarked;
