package dev.sinew.core.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinew.core.BadInputException;
import org.junit.jupiter.api.Test;

class PrintableTest {
    @Test
    void controlsAndOverridesAreSpelledOut() {
        String name = "a\n\r\t" + new String(new int[] {0x1b, 0x7f, 0x85, 0x9b, 0x202e, 0x2066, 0x2028}, 0, 7);

        assertThat(Printable.line(name)).isEqualTo("a\\n\\r\\t\\u001b\\u007f\\u0085\\u009b\\u202e\\u2066\\u2028");
    }

    @Test
    void lettersOfAnyScriptAndWindowsPathsAreLeftAlone() {
        String name = "C:\\new\\déjà 走る שלום $1 \uD83D\uDC69\u200D\uD83D\uDE80";

        assertThat(Printable.line(name)).isEqualTo(name);
    }

    @Test
    void onlyTheRemedyStartsANewLineOfAMessage() {
        BadInputException problem = new BadInputException("a\nb", "no clip x\ny").withRemedy("Fix a\nb");

        assertThat(problem).hasMessage("a\\nb: no clip x\\ny\nFix a\\nb");
        assertThat(problem.file()).isEqualTo("a\nb");
    }
}
