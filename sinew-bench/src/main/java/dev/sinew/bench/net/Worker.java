package dev.sinew.bench.net;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sinew.character.Draft;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.BadInputException;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.gltf.Gltf;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A JVM that the benchmark has started. It answers each line with a line of JSON, and ends when its input does. */
final class Worker implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** What a worker does with a line. */
    interface Answers {
        Object to(String line) throws InterruptedException;
    }

    private final Process process;
    private final BufferedReader replies;
    private final PrintWriter requests;

    /** Starts a class's main method with this JVM's options and a fixed heap, after a prefix such as taskset. */
    Worker(List<String> prefix, Class<?> main, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:+UseSerialGC", "-Xms384m", "-Xmx384m", "-Xmn48m", "-XX:+AlwaysPreTouch"));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        replies = process.inputReader(StandardCharsets.UTF_8);
        requests = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
    }

    /** The worker's side. */
    static void serve(Answers answers) throws IOException, InterruptedException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            System.out.println(JSON.writeValueAsString(answers.to(line)));
        }
    }

    /** The character drafted for a glTF file, or for the mannequin if the name is empty. */
    static GameCharacter character(String file) {
        return Draft.of(file.isEmpty() ? Mannequin.create() : Gltf.read(Path.of(file)))
                .character();
    }

    void tell(Object line) {
        requests.println(line);
    }

    <T> T reply(Class<T> type) throws IOException {
        String line = replies.readLine();
        if (line == null) {
            throw new BadInputException("sinew bench net", "one of its processes ended early, as it says above");
        }
        return JSON.readValue(line, type);
    }

    <T> T ask(Object line, Class<T> type) throws IOException {
        tell(line);
        return reply(type);
    }

    /** The processor time used so far by all its threads, in seconds. */
    double cpuSeconds() {
        return process.info()
                .totalCpuDuration()
                .map(time -> time.toNanos() / 1e9)
                .orElse(Double.NaN);
    }

    @Override
    public void close() {
        requests.close();
        process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join().destroyForcibly();
    }
}
