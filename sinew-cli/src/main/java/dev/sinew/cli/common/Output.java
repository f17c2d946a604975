package dev.sinew.cli.common;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sinew.core.BadInputException;
import dev.sinew.core.support.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --json} option, and the one place where a command's result is printed. */
public final class Output {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec command;

    @Option(names = "--json", description = "Print one JSON object instead of a table.")
    boolean json;

    /** A JSON object from names and values in turn, in that order. */
    public static Map<String, Object> fields(Object... namesAndValues) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            fields.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return fields;
    }

    /** Whether JSON was asked for. */
    public boolean json() {
        return json;
    }

    /** Prints a record or map as JSON when that was asked for, and otherwise the text. */
    public void print(Object result, Supplier<String> text) {
        PrintWriter out = command.commandLine().getOut();
        // JSON leaves C1 controls and direction overrides as they are, and reads their escapes as the same text.
        String lines = json ? asJson(result) : text.get().stripTrailing();
        out.println(lines.lines().map(Printable::line).collect(Collectors.joining(System.lineSeparator())));
        requireWritten(out);
    }

    /** Flushes standard output, and fails if anything could not be written: a writer keeps that to itself until asked. */
    public static void requireWritten(PrintWriter out) {
        if (out.checkError()) {
            throw new BadInputException("standard output", "cannot be written: the disk is full, or the pipe closed");
        }
    }

    private static String asJson(Object result) {
        try {
            return new ObjectMapper().writeValueAsString(result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Prints a warning on standard error. */
    public void warn(String message) {
        warn(command, message);
    }

    static void warn(CommandSpec command, String message) {
        command.commandLine().getErr().println("warning: " + Printable.line(message));
    }

    /** Ends the command as bad usage, with exit code 2, unless a condition on its arguments holds. */
    public void require(boolean holds, String problem) {
        if (!holds) {
            throw new ParameterException(command.commandLine(), problem);
        }
    }

    /** Ends the command as bad usage if one of some options was given, which would otherwise be ignored. */
    public void refuse(String because, String... options) {
        for (String option : options) {
            require(!command.commandLine().getParseResult().hasMatchedOption(option), option + " " + because);
        }
    }
}
