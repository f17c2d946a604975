/** Opening a model beside its own glTF export. */
@NullMarked
package dev.sinew.bench.formats;

import org.jspecify.annotations.NullMarked;
