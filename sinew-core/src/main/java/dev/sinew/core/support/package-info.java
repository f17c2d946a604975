/** The one package that Sinew's modules share beyond their API. Not for users: anything here may change in any release. */
@NullMarked
package dev.sinew.core.support;

import org.jspecify.annotations.NullMarked;
