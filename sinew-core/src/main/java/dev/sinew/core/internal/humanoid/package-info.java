/** Finds the humanoid in a skeleton, and the T-pose that makes two of them comparable. Not part of the API. */
@NullMarked
package dev.sinew.core.internal.humanoid;

import org.jspecify.annotations.NullMarked;
