/** The parts of the core that no other module may use. */
@NullMarked
package dev.sinew.core.internal;

import org.jspecify.annotations.NullMarked;
