package dev.sinew.promises;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.tools.ToolProvider;

/** Compiles users' programs against today's libraries, and runs them with no input. */
final class Programs {
    private Programs() {}

    /** Compiles a snippet and, unless the page says not to, runs it among the sample files that it names. */
    static void run(Snippet snippet, Imports imports, Path scratch) throws Throwable {
        Path source = Files.writeString(scratch.resolve("Page.java"), snippet.source("Page", imports));
        try (URLClassLoader loader = compile(List.of(source), scratch.resolve("classes"))) {
            if (snippet.runs()) {
                Path folder = Files.createDirectory(scratch.resolve("files"));
                for (String file : snippet.files()) {
                    Samples.provide(folder, file);
                }
                Class<?> page = loader.loadClass("dev.sinew.promises.Page");
                page.getField("folder").set(null, folder);
                outputOf(
                        () -> page.getMethod("run").invoke(page.getConstructor().newInstance()));
            }
        }
    }

    static URLClassLoader compile(List<Path> sources, Path classes) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", classes.toString()));
        sources.forEach(source -> arguments.add(source.toString()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status)
                .withFailMessage(() -> messages.toString(StandardCharsets.UTF_8))
                .isZero();
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, Programs.class.getClassLoader());
    }

    /** What a reflective call prints. What it throws is thrown as it was. */
    static String outputOf(Callable<?> call) throws Throwable {
        InputStream in = System.in;
        PrintStream out = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            call.call();
        } catch (InvocationTargetException e) {
            throw e.getCause();
        } finally {
            System.setIn(in);
            System.setOut(out);
        }
        return printed.toString(StandardCharsets.UTF_8);
    }
}
