/** Shared between Sinew's modules. Not API: anything here may change in any release. */
@NullMarked
package dev.sinew.core.internal;

import org.jspecify.annotations.NullMarked;
