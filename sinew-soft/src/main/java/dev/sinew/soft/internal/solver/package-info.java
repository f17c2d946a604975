/** The constraint solver's data layout and kernels. Not API. */
@NullMarked
package dev.sinew.soft.internal.solver;

import org.jspecify.annotations.NullMarked;
