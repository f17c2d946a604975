/** Texture coordinates for every corner of every face of every tet, and their sidecar file. */
@NullMarked
package dev.sinew.soft.uv;

import org.jspecify.annotations.NullMarked;
