/** A character generated in code, for trying Sinew without a model file. */
@NullMarked
package dev.sinew.core.sample;

import org.jspecify.annotations.NullMarked;
