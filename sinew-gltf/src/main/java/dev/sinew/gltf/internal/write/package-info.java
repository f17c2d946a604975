/** Turns a model into a GLB file. Not API. */
@NullMarked
package dev.sinew.gltf.internal.write;

import org.jspecify.annotations.NullMarked;
