package dev.sinew.cli.common;

import dev.sinew.cli.m2.M2Options;
import dev.sinew.core.model.Model;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** Opens models of any format, for every command that takes one. */
public final class ModelOptions {
    @Mixin
    M2Options m2 = new M2Options();

    /** Opens a model, or makes the mannequin when no file is given. */
    public Model open(@Nullable Path file) {
        return m2.open(Objects.requireNonNull(file));
    }
}
