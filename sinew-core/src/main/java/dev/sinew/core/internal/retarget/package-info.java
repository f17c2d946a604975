/** Carries clips from one skeleton to another. Not part of the API. */
@NullMarked
package dev.sinew.core.internal.retarget;

import org.jspecify.annotations.NullMarked;
