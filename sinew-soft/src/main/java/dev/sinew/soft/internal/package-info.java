/** What the module's packages share. Not API. */
@NullMarked
package dev.sinew.soft.internal;

import org.jspecify.annotations.NullMarked;
