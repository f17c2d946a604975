/** Reads the client's tables that say how each creature looks. */
@NullMarked
package dev.sinew.m2.tables;

import org.jspecify.annotations.NullMarked;
