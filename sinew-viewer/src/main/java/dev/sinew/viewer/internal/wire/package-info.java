/** What the page and a view say to each other over a WebSocket. Not API. */
@NullMarked
package dev.sinew.viewer.internal.wire;

import org.jspecify.annotations.NullMarked;
