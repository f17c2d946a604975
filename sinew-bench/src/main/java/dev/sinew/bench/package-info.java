/** JMH benchmarks of Sinew beside its peers. */
@NullMarked
package dev.sinew.bench;

import org.jspecify.annotations.NullMarked;
