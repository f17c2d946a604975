/** Reads and writes glTF 2.0. */
@NullMarked
package dev.sinew.gltf;

import org.jspecify.annotations.NullMarked;
