/** Reads BVH motion capture. Start at {@link dev.sinew.bvh.Bvh}. */
@NullMarked
package dev.sinew.bvh;

import org.jspecify.annotations.NullMarked;
