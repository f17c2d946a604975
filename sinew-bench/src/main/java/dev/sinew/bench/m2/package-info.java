/** Opening and streaming M2 models. */
@NullMarked
package dev.sinew.bench.m2;

import org.jspecify.annotations.NullMarked;
