/** Reading and writing whole files. Not API. */
@NullMarked
package dev.sinew.core.internal.io;

import org.jspecify.annotations.NullMarked;
