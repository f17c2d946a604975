package dev.sinew.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The two surgical examples do what they say. */
@Timeout(120)
class ProceduresTest {
    private static final Path EXAMPLES = Path.of("../examples/jobs/src/main/java/dev/sinew/examples");

    @TempDir
    Path scratch;

    @Test
    void padGapesIsRetractedAndIsSuturedShut() throws Throwable {
        List<Double> figures = figuresOf("SuturePad");

        double gape = figures.get(0);
        assertThat(gape).as("mm, at most the 6 that the pad was stretched by").isBetween(3.0, 6.5);
        assertThat(figures.get(1)).as("with each lip pulled 4 mm").isCloseTo(gape + 8, withinPercentage(10));
        assertThat(figures.get(3)).as("sutured").isLessThan(0.5);
        assertThat(figures.get(4)).as("newtons in a stitch").isBetween(0.1, figures.get(2));
    }

    @Test
    void lobeComesFreeAndHangsFromTheForceps() throws Throwable {
        List<Double> figures = figuresOf("ResectLobe");

        assertThat(figures.get(0)).as("pieces").isEqualTo(2);
        assertThat(figures.get(2)).as("newtons").isPositive().isCloseTo(figures.get(1), withinPercentage(15));
    }

    /** The numbers that an example prints, in order. */
    private List<Double> figuresOf(String name) throws Throwable {
        try (URLClassLoader example = Programs.compile(List.of(EXAMPLES.resolve(name + ".java")), scratch)) {
            String output = Programs.outputOf(() -> example.loadClass("dev.sinew.examples." + name)
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[0]));
            return Pattern.compile("-?\\d+(\\.\\d+)?")
                    .matcher(output)
                    .results()
                    .map(number -> Double.valueOf(number.group()))
                    .toList();
        }
    }
}
