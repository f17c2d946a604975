/** Animation as importers give it, and baked for posing. */
@NullMarked
package dev.sinew.core.clip;

import org.jspecify.annotations.NullMarked;
