/** Soft bodies beside Jolt. */
@NullMarked
package dev.sinew.bench.soft;

import org.jspecify.annotations.NullMarked;
