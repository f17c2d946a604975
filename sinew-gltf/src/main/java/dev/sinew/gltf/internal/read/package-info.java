/** Turns a glTF file into a model. Not API. */
@NullMarked
package dev.sinew.gltf.internal.read;

import org.jspecify.annotations.NullMarked;
