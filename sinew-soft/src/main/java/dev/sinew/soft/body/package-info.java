/** Simulating, holding and cutting a soft body. */
@NullMarked
package dev.sinew.soft.body;

import org.jspecify.annotations.NullMarked;
