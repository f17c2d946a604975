/** Turns a parsed M2 into the common {@link dev.sinew.core.model.Model}. */
@NullMarked
package dev.sinew.m2.model;

import org.jspecify.annotations.NullMarked;
