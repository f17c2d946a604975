/** Reads FBX 7.1 to 7.7, binary and ASCII. Start at {@link dev.sinew.fbx.Fbx}. */
@NullMarked
package dev.sinew.fbx;

import org.jspecify.annotations.NullMarked;
