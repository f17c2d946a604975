/** What the reader and the writer share. Not API. */
@NullMarked
package dev.sinew.gltf.internal;

import org.jspecify.annotations.NullMarked;
