/** Surfaces and their materials. */
@NullMarked
package dev.sinew.core.mesh;

import org.jspecify.annotations.NullMarked;
