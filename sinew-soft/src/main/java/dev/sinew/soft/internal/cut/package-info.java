/** What cuts do to a body: the cells that divide its tets, the tools that part them, and what follows for the solver. */
@NullMarked
package dev.sinew.soft.internal.cut;

import org.jspecify.annotations.NullMarked;
