/** What every part of Sinew shares. */
@NullMarked
package dev.sinew.core;

import org.jspecify.annotations.NullMarked;
